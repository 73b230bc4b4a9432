#pragma once

#include <QDoubleSpinBox>
#include <QLabel>
#include <QProgressBar>
#include <QSpinBox>

#include "widgets/look/notice_bar.h"
#include "widgets/train/device_box.h"
#include "widgets/train/run_model.h"

namespace pilotage {

/// The head of the Train workspace: what is being trained, the choices, the buttons and the progress.
class RunControls : public QWidget {
  Q_OBJECT

 public:
  explicit RunControls(RunModel& model, QWidget* parent = nullptr);

  RunModel::Choices choices() const;

 private:
  void addRunActions();
  void layOut();
  void showOpened();
  void showState();
  QString progressText() const;

  RunModel& model_;
  QLabel* title_;
  QLabel* progressText_;
  QLabel* failure_;
  NoticeBar* notices_ = new NoticeBar;
  DeviceBox* device_ = new DeviceBox;
  QProgressBar* progress_ = new QProgressBar;
  QSpinBox* seed_ = new QSpinBox;
  QDoubleSpinBox* steps_ = new QDoubleSpinBox;
  QSpinBox* threads_ = new QSpinBox;
  uint32_t plannedSeed_ = 0;  // as the open scenario has them
  int64_t plannedSteps_ = 0;
  QAction* train_ = nullptr;
  QAction* step_ = nullptr;
  QAction* stop_ = nullptr;
  QAction* startOver_ = nullptr;
};

}  // namespace pilotage
