#pragma once

#include <QAbstractButton>
#include <QBoxLayout>
#include <QFrame>

#include "widgets/design/checker.h"
#include "widgets/world/view_frame.h"

namespace pilotage {

/// A stage, or all of them: a picture, its rule, its mix, and how the planner and the policy do there.
class StageButton : public QAbstractButton {
  Q_OBJECT

 public:
  explicit StageButton(const QString& title);

  void describe(QStringList lines, const std::shared_ptr<const Stage>& stage);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QStringList lines_;
  std::shared_ptr<const Stage> stage_;
  QPixmap picture_;
  bool pictureIsDark_ = false;
};

/// The stages in order. The selected one takes the edits as its overrides.
class CurriculumStrip : public QFrame {
  Q_OBJECT

 public:
  CurriculumStrip(ScenarioDocument& document, Checker& checker, QWidget* parent = nullptr);

 Q_SIGNALS:
  void scoresWanted();

 private:
  void addStageActions();
  void follow();
  QStringList linesOf(const std::string& stage) const;

  ScenarioDocument& document_;
  Checker& checker_;
  QHBoxLayout* row_ = new QHBoxLayout;
  std::vector<std::string> names_;  // the first is empty, for all stages
  std::vector<StageButton*> cards_;
  std::vector<std::pair<QAction*, std::function<bool(ptrdiff_t place, ptrdiff_t count)>>> conditions_;
};

}  // namespace pilotage
