#include "widgets/train/run_controls.h"

#include <QBoxLayout>

#include "base/machine.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/look/text.h"

namespace pilotage {
namespace {

using Phase = Session::Phase;

constexpr int kProgressTicks = 1000;

/// A run that stops by itself has no known length, so its best validation stands in.
double shareDone(const RunStatus& status) {
  if (status.ending == Ending::Ceiling || status.ending == Ending::Flat) return 1;
  const double ofSteps =
      static_cast<double>(status.steps) / static_cast<double>(std::max<int64_t>(1, status.plannedSteps));
  return std::min(1.0, status.stopsByItself ? std::max(ofSteps, 0.9 * status.bestSuccessRate) : ofSteps);
}

QString finishedText(const RunStatus& status) {
  if (!status.hasLearned) return RunControls::tr("Learned nothing: its %1 steps in %2 were all warm-up");
  if (status.ending == Ending::Ceiling) return RunControls::tr("At its ceiling after %1 steps in %2");
  if (status.ending == Ending::Flat) return RunControls::tr("No longer improving after %1 steps in %2");
  return RunControls::tr("Finished %1 steps in %2");
}

void addField(QBoxLayout* row, const QString& label, QAbstractSpinBox* field, int width, const QString& tip) {
  field->setButtonSymbols(QAbstractSpinBox::NoButtons);
  field->setAlignment(Qt::AlignRight);
  field->setFixedWidth(width);
  field->setToolTip(tip);
  field->setAccessibleName(label);
  row->addWidget(makeLabel(label, "muted"));
  row->addWidget(field);
  row->addSpacing(6);
}

}  // namespace

RunControls::RunControls(RunModel& model, QWidget* parent)
    : QWidget(parent),
      model_(model),
      title_(makeLabel({}, "title")),
      progressText_(makeLabel({}, "muted")),
      failure_(makeLabel({}, "failure")) {
  seed_->setRange(0, std::numeric_limits<int>::max());
  steps_->setDecimals(0);
  steps_->setRange(0, 1e12);
  steps_->setSpecialValueText(tr("Until done"));
  steps_->setSingleStep(1e5);
  steps_->setGroupSeparatorShown(true);
  threads_->setRange(1, availableCores());
  progress_->setRange(0, kProgressTicks);
  progress_->setTextVisible(false);
  failure_->setWordWrap(true);
  failure_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  addRunActions();
  layOut();
  connect(&model_, &RunModel::opened, this, &RunControls::showOpened);
  connect(&model_, &RunModel::changed, this, &RunControls::showState);
  connect(steps_, &QDoubleSpinBox::valueChanged, this, &RunControls::showState);
  showState();
}

void RunControls::addRunActions() {
  train_ = makeAction(this, {}, {}, Qt::Key_F5, tr("Start, pause or resume training"));
  step_ = makeAction(this, tr("St&ep"), icon("step"), Qt::Key_F10, tr("Step every world once, then pause"));
  stop_ = makeAction(this, tr("&Stop"), icon("stop"), Qt::SHIFT | Qt::Key_F5, tr("Save a checkpoint and stop"));
  startOver_ = makeAction(this, tr("&New Run"), icon("new"), Qt::CTRL | Qt::Key_R,
                          tr("Keep this run, and set up another of the same scenario"));
  addActions({train_, step_, stop_, startOver_});
  connect(train_, &QAction::triggered, this,
          [this] { model_.phase() == Phase::Training ? model_.pause() : model_.train(choices(), false); });
  connect(step_, &QAction::triggered, this, [this] { model_.train(choices(), true); });
  connect(stop_, &QAction::triggered, &model_, &RunModel::stop);
  connect(startOver_, &QAction::triggered, &model_, &RunModel::startOver);
}

void RunControls::layOut() {
  auto* row = new QHBoxLayout;
  row->setSpacing(6);
  row->addLayout(stackedLabels(title_, progressText_), 1);
  addField(row, tr("Seed"), seed_, 58, tr("The same seed gives the same weights"));
  addField(row, tr("Steps"), steps_, 102,
           tr("Where the run ends. With 0, it stops by itself. Raise it to train a finished run further."));
  addField(row, tr("Threads"), threads_, 40, tr("Cores to use. It does not change the result."));
  row->addWidget(device_);
  QToolButton* train = makeButton(train_, Qt::ToolButtonTextBesideIcon, "primary");
  train->setFixedWidth(100);
  row->addWidget(train);
  for (QAction* action : {step_, stop_, startOver_}) row->addWidget(makeButton(action));
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(8);
  layout->addLayout(row);
  layout->addWidget(progress_);
  layout->addWidget(failure_);
  layout->addWidget(notices_);
}

RunModel::Choices RunControls::choices() const {
  return {static_cast<uint32_t>(seed_->value()), static_cast<int64_t>(steps_->value()), threads_->value(),
          device_->device(), steps_->value() == 0};
}

void RunControls::showOpened() {
  const Recipe& recipe = *model_.recipe();
  const QString title = QString::fromStdString(recipe.scenario.title);
  title_->setText(model_.folder() ? title + " · " + QString::fromStdString(model_.folder()->readLabel().name)
                                  : title);
  // What the user has typed outlasts an amendment, unless that changes it.
  const int64_t steps = recipe.plan.stopsByItself ? 0 : recipe.plan.steps;
  if (std::exchange(plannedSeed_, recipe.plan.seed) != recipe.plan.seed || !model_.amended())
    seed_->setValue(static_cast<int>(recipe.plan.seed));
  if (std::exchange(plannedSteps_, steps) != steps || !model_.amended())
    steps_->setValue(static_cast<double>(steps));
  threads_->setValue(recipe.algorithm.helpfulThreads(availableCores()));
  if (model_.status() == nullptr) return;
  threads_->setValue(model_.status()->threads);
  device_->setCurrentText(QString::fromStdString(model_.status()->device));
}

QString RunControls::progressText() const {
  const RunStatus* status = model_.status();
  if (model_.phase() == Phase::Starting) return tr("Starting…");
  if (status == nullptr)
    return !model_.policies().empty() ? tr("Press Train to go on from the chosen policy.")
                                      : tr("Press Train to begin.");
  const QString steps = shortNumber(static_cast<double>(status->steps));
  QString done = status->stopsByItself
                     ? tr("%1 steps").arg(steps)
                     : tr("%1 of %2 steps").arg(steps, shortNumber(static_cast<double>(status->plannedSteps)));
  const QString best =
      status->bestSuccessRate < 0 ? "" : tr(" · best validation %1").arg(percent(status->bestSuccessRate));
  const double rate = model_.stepsPerSecond();
  switch (model_.phase()) {
    case Phase::Training:
      if (rate <= 0) return done;
      if (status->stopsByItself) return tr("%1 · %2 steps/s").arg(done, shortNumber(rate)) + best;
      return tr("%1 · %2 steps/s · %3 left")
          .arg(done, shortNumber(rate), duration(static_cast<double>(status->plannedSteps - status->steps) / rate));
    case Phase::Paused:
      return tr("Paused at step %L1").arg(status->steps) + best;
    case Phase::Stopping:
      return tr("Saving a checkpoint…");
    case Phase::Finished:
      return finishedText(*status).arg(steps, duration(status->seconds)) + best;
    default:
      return tr("Stopped at %1").arg(done) + best;
  }
}

void RunControls::showState() {
  const RunStatus* status = model_.status();
  const Phase phase = model_.phase();
  const bool open = model_.recipe() != nullptr;
  const bool training = phase == Phase::Training;
  const bool stepsLeft =
      status == nullptr ||
      (steps_->value() == 0 ? !status->finished() : steps_->value() > static_cast<double>(status->steps));
  const bool canTrain = open && stepsLeft && phase != Phase::Starting && phase != Phase::Stopping;
  const QString verb = training ? tr("Pause") : status != nullptr && stepsLeft ? tr("Resume") : tr("Train");
  if (train_->text() != verb) {
    train_->setText(verb);
    train_->setIcon(icon(training ? "pause" : "play", &Theme::onAccent));
  }
  train_->setEnabled(canTrain);
  step_->setEnabled(canTrain);
  stop_->setEnabled(model_.active());
  startOver_->setEnabled(status != nullptr && !model_.active());
  seed_->setEnabled(status == nullptr && !model_.active());
  steps_->setEnabled(!model_.active());
  threads_->setEnabled(!model_.active());
  device_->setEnabled(!model_.active());
  progress_->setValue(status != nullptr ? static_cast<int>(kProgressTicks * shareDone(*status)) : 0);
  progressText_->setText(progressText());
  notices_->setNotices(model_.notices());
  failure_->setText(model_.error());
  failure_->setVisible(!model_.error().isEmpty());
}

}  // namespace pilotage
