#include "widgets/train/run_model.h"

#include "config/document.h"
#include "formats/policy_file.h"

namespace pilotage {
namespace {

using Phase = Session::Phase;

constexpr int kDrainMilliseconds = 50;

bool over(Phase phase) {
  return phase == Phase::Stopped || phase == Phase::Finished || phase == Phase::Failed;
}

}  // namespace

RunModel::RunModel(QObject* parent) : QObject(parent) {
  connect(&timer_, &QTimer::timeout, this, &RunModel::drain);
}

void RunModel::openScenario(const Node& document) {
  adopt(Recipe::compile(document), std::nullopt, std::nullopt, nullptr);
  Q_EMIT tableReset({{"step", "success_rate", "validation/success_rate", "return", "validation/return"}, {}});
}

void RunModel::openRun(const RunFolder& folder) {
  if (shows(folder.path())) stopAndWait();
  RunStatus status = folder.readStatus();
  const MetricTable table = folder.readMetrics();
  const std::vector<JournalEntry> journal = folder.readJournal();
  auto policy = fs::exists(folder.lastPolicy()) ? PolicyFile::read(folder.lastPolicy()).policy : nullptr;
  adopt(Recipe::load(folder.scenarioFile()), folder, std::move(status), std::move(policy));
  Q_EMIT tableReset(table);
  for (const JournalEntry& entry : journal) Q_EMIT journalled(entry);
}

void RunModel::adopt(Recipe recipe, std::optional<RunFolder> folder, std::optional<RunStatus> status,
                     std::shared_ptr<const Policy> policy) {
  stopAndWait();
  recipe_ = std::move(recipe);
  folder_ = std::move(folder);
  status_ = std::move(status);
  policy_ = std::move(policy);
  phase_ = status_ && status_->finished() ? Phase::Finished : Phase::Stopped;
  error_.clear();
  Q_EMIT opened();
  Q_EMIT changed();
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
  const auto open = [choices, folder = *folder_, document = recipe_->scenario.resolved] {
    if (folder.holdsRun()) return Run::resume(folder, {choices.threads, choices.steps});
    const std::vector<std::string> overrides{"training.seed=" + std::to_string(choices.seed),
                                             "training.steps=" + std::to_string(choices.steps)};
    return Run::start(Recipe::compile(withOverrides(document, overrides)), folder, {choices.threads, nullptr});
  };
  session_ = std::make_unique<Session>(open, oneRound);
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
  if (news.history) Q_EMIT tableReset(*news.history);
  for (const MetricRow& row : news.rows) Q_EMIT rowAdded(row);
  for (const JournalEntry& entry : news.journal) Q_EMIT journalled(entry);
  if (!news.status && news.phase == phase_) return;
  if (news.status) {
    measureRate(*news.status);
    status_ = std::move(news.status);
    policy_ = std::move(news.policy);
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
