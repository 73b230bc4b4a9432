#pragma once

#include <QWidget>

#include "widgets/charts/chart_panel.h"
#include "widgets/coach/coach_panel.h"
#include "widgets/coach/settings_panel.h"
#include "widgets/train/run_controls.h"
#include "widgets/train/stage_strip.h"
#include "widgets/train/steering.h"
#include "widgets/world/live_worlds.h"

namespace pilotage {

/// Shows a run as it trains: its controls, the policy at play, the stages and the charts.
class TrainWorkspace : public QWidget {
  Q_OBJECT

 public:
  explicit TrainWorkspace(RunModel& model, QWidget* parent = nullptr);

  QList<QAction*> runActions() const { return controls_->actions(); }
  QList<QAction*> coachActions() const { return coach_->actions() + settings_->actions(); }
  RunModel::Choices choices() const { return controls_->choices(); }
  CoachPanel& coach() { return *coach_; }
  SettingsPanel& settings() { return *settings_; }
  QList<QAction*> steeringActions() const { return steering_->actions(); }
  QList<QAction*> viewActions() const { return live_->actions(); }
  QMenu* chartsMenu() const { return charts_->menu(); }

 private:
  QWidget* makeSide();
  void showOpened();
  void showState();
  void markStage(const JournalEntry& entry);

  RunModel& model_;
  RunControls* controls_;
  Steering* steering_;
  LiveWorlds* live_ = new LiveWorlds;
  StageStrip* stages_ = new StageStrip;
  ChartPanel* charts_ = new ChartPanel;
  CoachPanel* coach_;
  SettingsPanel* settings_;
};

}  // namespace pilotage
