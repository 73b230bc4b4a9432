#include "widgets/train/train_workspace.h"

#include <QSplitter>
#include <QTabWidget>

#include "widgets/look/controls.h"

namespace pilotage {

TrainWorkspace::TrainWorkspace(RunModel& model, QWidget* parent)
    : QWidget(parent),
      model_(model),
      controls_(new RunControls(model)),
      steering_(new Steering(model)),
      coach_(new CoachPanel(model)),
      settings_(new SettingsPanel(model)) {
  setFocusPolicy(Qt::ClickFocus);
  auto* left = new QWidget;
  auto* column = new QVBoxLayout(left);
  column->setContentsMargins({});
  column->setSpacing(8);
  column->addWidget(live_, 1);
  auto* strip = new QHBoxLayout;
  strip->setSpacing(6);
  strip->addWidget(stages_, 1);
  strip->addWidget(steering_);
  column->addLayout(strip);
  auto* splitter = new QSplitter;
  splitter->setHandleWidth(10);
  splitter->setChildrenCollapsible(false);
  splitter->addWidget(left);
  splitter->addWidget(makeSide());
  splitter->setSizes({6200, 3800});
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(14, 10, 14, 12);
  layout->setSpacing(10);
  layout->addWidget(controls_);
  layout->addWidget(splitter, 1);

  connect(&model_, &RunModel::opened, this, &TrainWorkspace::showOpened);
  connect(&model_, &RunModel::edited, this, [this] { stages_->setScenario(model_.recipe()->scenario); });
  connect(&model_, &RunModel::changed, this, &TrainWorkspace::showState);
  connect(&model_, &RunModel::tableReset, charts_, &ChartPanel::setTable);
  connect(&model_, &RunModel::rowAdded, charts_, &ChartPanel::append);
  connect(&model_, &RunModel::journalled, this, &TrainWorkspace::markStage);
  connect(stages_, &StageStrip::watchedChanged, this, &TrainWorkspace::showState);
}

QWidget* TrainWorkspace::makeSide() {
  auto* tabs = new QTabWidget;
  tabs->addTab(charts_, tr("Charts"));
  tabs->addTab(coach_, tr("Coach"));
  tabs->addTab(settings_, tr("Settings"));
  connect(coach_, &CoachPanel::attentionWanted, tabs, [=, this] { tabs->setCurrentWidget(coach_); });
  connect(settings_, &SettingsPanel::attentionWanted, tabs, [=, this] { tabs->setCurrentWidget(settings_); });
  connect(&model_, &RunModel::changed, tabs, [=, this] {
    if (model_.phase() == Session::Phase::Starting && tabs->currentWidget() == coach_)
      tabs->setCurrentWidget(charts_);
  });
  QFrame* side = makePanel({tabs});
  side->setMinimumWidth(380);
  return side;
}

void TrainWorkspace::showOpened() {
  const Scenario& scenario = model_.recipe()->scenario;
  stages_->setScenario(scenario);
  live_->suit(*scenario.stage());
}

void TrainWorkspace::showState() {
  const Recipe& recipe = *model_.recipe();
  const Scenario& scenario = recipe.scenario;
  const RunStatus* status = model_.status();
  const bool midway = status != nullptr && !status->finished() && status->stage < std::ssize(scenario.stages);
  stages_->setStatus(scenario, status);
  live_->play(scenario.stages[stages_->watched().value_or(midway ? status->stage : scenario.testStage)],
              model_.policies());
  const int64_t end = status == nullptr    ? recipe.plan.steps
                      : status->finished() ? status->steps
                                           : status->plannedSteps;
  charts_->setPlannedSteps(static_cast<double>(end));
}

void TrainWorkspace::markStage(const JournalEntry& entry) {
  const auto& stages = model_.recipe()->scenario.stages;
  const auto found = std::ranges::find(stages, entry.stage, &Stage::name);
  const QString number = found == stages.end() ? "·" : QString::number(found - stages.begin() + 1);
  const std::array labels{number, number, tr("hold"), tr("go"), entry.isUndo() ? tr("undo") : tr("edit")};
  const bool changesTask = entry.event != JournalEntry::Event::Hold && entry.event != JournalEntry::Event::Release;
  charts_->addMark(
      {static_cast<double>(entry.step), labels[static_cast<size_t>(entry.event)], entry.byHand, changesTask});
}

}  // namespace pilotage
