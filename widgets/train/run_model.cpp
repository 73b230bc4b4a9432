#include "widgets/train/run_model.h"

#include <QScopedValueRollback>

#include "config/document.h"
#include "config/edits.h"
#include "judge/checks.h"
#include "widgets/background/await.h"
#include "widgets/look/text.h"

namespace pilotage {
namespace {

using Phase = Session::Phase;

constexpr int kDrainMilliseconds = 50;

Recipe compiledInBackground(const Node& document) {
  return awaitInBackground([document] { return Recipe::compile(document); });
}

bool over(Phase phase) {
  return phase == Phase::Stopped || phase == Phase::Finished || phase == Phase::Failed;
}

}  // namespace

RunModel::RunModel(QObject* parent) : QObject(parent) {
  connect(&timer_, &QTimer::timeout, this, &RunModel::drain);
}

void RunModel::openScenario(const Node& document) {
  adopt(document, std::nullopt, std::nullopt, {});
  Q_EMIT tableReset({{"step", "success_rate", "validation/success_rate", "return", "validation/return"}, {}});
}

void RunModel::openRun(const RunFolder& folder) {
  if (shows(folder.path())) stopAndWait();
  RunStatus status = folder.readStatus();
  const MetricTable table = folder.readMetrics();
  const Journal journal = readJournal(folder.journalFile());
  Policies policies = fs::exists(folder.lastPolicy()) ? PolicyFile::read(folder.lastPolicy()).policies : Policies();
  adopt(folder.currentDocument(), folder, std::move(status), std::move(policies));
  Q_EMIT tableReset(table);
  for (const JournalEntry& entry : journal) Q_EMIT journalled(entry);
}

void RunModel::adopt(Node document, std::optional<RunFolder> folder, std::optional<RunStatus> status,
                     Policies policies) {
  Recipe recipe = compiledInBackground(document);
  stopAndWait();
  start_ = {};
  document_ = std::move(document);
  recipe_ = std::move(recipe);
  folder_ = std::move(folder);
  status_ = std::move(status);
  policies_ = std::move(policies);
  phase_ = status_ && status_->finished() ? Phase::Finished : Phase::Stopped;
  error_.clear();
  notices_.clear();
  lookForWarnings();
  Q_EMIT opened();
  Q_EMIT changed();
}

void RunModel::lookForWarnings() {
  warnings_.clear();
  checker_.abandon();
  checker_.start(
      [this, document = document_, recipe = *recipe_]() -> BackgroundJob::Result {
        return [this, problems = trainingWarnings(document, recipe)] {
          for (const Problem& problem : problems) warnings_ << sentence(problem);
          if (!problems.empty()) Q_EMIT changed();
        };
      },
      [](const QString& /*why*/) {});  // training meets the same fault, and tells of it
}

void RunModel::amend(const Node& document, const QString& notice) {
  const QScopedValueRollback<bool> amending(amending_, true);
  openScenario(document);
  if (!notice.isEmpty()) notices_ << notice;
  Q_EMIT changed();
}

void RunModel::learnFrom(const std::string& source) {
  amend(withValue(document_, "training.teacher.source", Node::scalar(source)),
        tr("Teacher: %1.").arg(QString::fromStdString(source)));
}

void RunModel::train(const Choices& choices, bool oneRound) {
  if (session_) return oneRound ? session_->step() : session_->proceed();
  error_.clear();
  try {
    startSession(choices, oneRound);
    phase_ = Phase::Starting;
    rate_ = 0;
    timer_.start(kDrainMilliseconds);
  } catch (const std::exception& failure) {
    phase_ = Phase::Failed;
    error_ = QString::fromUtf8(failure.what());
  }
  Q_EMIT changed();
}

void RunModel::startSession(const Choices& choices, bool oneRound) {
  if (!folder_) folder_ = RunFolder::fresh(recipe_->scenario.name);
  const auto open = [choices, folder = *folder_, document = recipe_->scenario.resolved, start = start_]() mutable {
    if (folder.holdsRun()) return Run::resume(folder, {choices.threads, choices.steps, choices.device});
    std::vector<std::string> overrides{"training.seed=" + std::to_string(choices.seed)};
    if (choices.steps > 0)
      overrides.insert(overrides.end(),
                       {"training.steps=" + std::to_string(choices.steps), "training.stop.by_itself=false"});
    if (choices.untilDone && document.findPath("training.stop.by_itself")->text() != "true")
      document = withOverrides(withoutValue(document, "training.steps"), {"training.stop.by_itself=true"});
    start.threads = choices.threads;
    if (!choices.device.empty()) start.device = choices.device;
    return Run::start(Recipe::compile(withOverrides(document, overrides)), folder, start);
  };
  session_ = std::make_unique<Session>(open, oneRound, std::exchange(steering_, {}));
}

void RunModel::send(JournalEntry entry) {
  if (session_) return session_->steer(std::move(entry));
  steering_.push_back(std::move(entry));
  train({}, true);
}

void RunModel::steer(JournalEntry::Event event) {
  send({.event = event});
}

void RunModel::applyEdit(const Recipe& recipe) {
  notices_.clear();
  send({.event = JournalEntry::Event::Edit, .scenario = recipe.resolvedText()});
}

void RunModel::fork() {
  stopAndWait();
  const RunFolder copy = folder_->fork();
  const RunLabel label = folder_->readLabel();
  copy.writeLabel({tr("Fork of %1").arg(QString::fromStdString(label.name)).toStdString(), label.notes});
  openRun(copy);
}

void RunModel::startFrom(const Contract& contract, const std::string& stage) {
  Recipe suited;
  const Problems differences = awaitInBackground([&contract, &suited, own = *recipe_] {
    const Recipe& recipe = suited = own.suitedTo(*contract.policies()[0]);
    Problems found = contract.checkTraining(recipe.scenario);
    Workers workers(1);
    LearnerSet(recipe, recipe.scenario.spaces(), workers, kCpu)
        .startFrom(contract.policies());  // to try its networks
    return found;
  });
  startOver();
  recipe_ = std::move(suited);
  for (const Problem& difference : differences) notices_ << sentence(difference);
  policies_ = start_.policies = contract.policies();
  const Scenario& scenario = recipe_->scenario;
  const auto wanted = std::ranges::find(scenario.stages, stage, &Stage::name);
  const auto passed =
      std::span(scenario.schedules).first(wanted == scenario.stages.end() ? 0 : wanted - scenario.stages.begin());
  start_.script.assign(std::ranges::count_if(passed, &StageSchedule::trained),
                       {.event = JournalEntry::Event::Promote});
  Q_EMIT changed();
}

void RunModel::pause() {
  if (session_) session_->pause();
}

void RunModel::stop() {
  if (session_) session_->stop();
}

void RunModel::stopAndWait() {
  if (!session_) return;
  session_->stopAndWait();
  drain();
}

void RunModel::measureRate(const RunStatus& status) {
  constexpr double kMemorySeconds = 1.5;
  const double seconds = status_ ? status.seconds - status_->seconds : 0;
  if (seconds <= 0) return;
  const double rate = static_cast<double>(status.steps - status_->steps) / seconds;
  rate_ = rate_ == 0 ? rate : std::lerp(rate, rate_, std::exp(-seconds / kMemorySeconds));
}

void RunModel::drain() {
  Session::News news = session_->drain();
  if (news.editedRecipe) {
    recipe_ = std::move(news.editedRecipe);
    document_ = recipe_->scenario.resolved;
    lookForWarnings();
    Q_EMIT edited();
  }
  if (news.history) Q_EMIT tableReset(*news.history);
  for (const MetricRow& row : news.rows) Q_EMIT rowAdded(row);
  for (const JournalEntry& entry : news.journal) Q_EMIT journalled(entry);
  for (const std::string& notice : news.notices) notices_ << QString::fromStdString(notice);
  if (!news.status && news.phase == phase_) return;
  if (news.status) {
    measureRate(*news.status);
    status_ = std::move(news.status);
    policies_ = std::move(news.policies);
  }
  phase_ = news.phase;
  error_ = QString::fromStdString(news.error);
  if (over(phase_)) {
    timer_.stop();
    session_.reset();
  }
  Q_EMIT changed();
}

}  // namespace pilotage
