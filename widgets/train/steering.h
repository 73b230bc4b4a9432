#pragma once

#include <QMenu>
#include <QWidget>

#include "widgets/train/run_model.h"

namespace pilotage {

/// The user's hand on a run: promote, demote and hold, and the ways to branch off from it.
class Steering : public QWidget {
  Q_OBJECT

 public:
  explicit Steering(RunModel& model, QWidget* parent = nullptr);

 private:
  void addBranchingActions();
  void addTeachers();
  void listMilestones();
  /// Reports what it throws.
  void branch(const std::function<void()>& action);
  void showState();

  RunModel& model_;
  QAction* promote_;
  QAction* hold_;
  QAction* demote_;
  QAction* fork_ = nullptr;
  QMenu* teachers_ = nullptr;
  QAction* startFrom_ = nullptr;
  QMenu* milestones_;
};

}  // namespace pilotage
