#include "train/session.h"

#include <utility>

namespace pilotage {
namespace {

constexpr std::chrono::milliseconds kPublishEvery{100};

}  // namespace

Session::Session(std::function<std::unique_ptr<Run>()> open, bool oneRound, Journal steering)
    : request_(oneRound ? Request::Step : Request::Train),
      steering_(std::move(steering)),
      thread_([this, open = std::move(open)] {
        Phase end = Phase::Failed;
        std::string error;
        try {
          const std::unique_ptr<Run> run = open();
          work(*run);
          end = run->finished() ? Phase::Finished : Phase::Stopped;
        } catch (const std::exception& failure) {
          error = failure.what();
        }
        // Told only now that the run has let go of its folder.
        const std::scoped_lock lock(mutex_);
        news_.phase = end;
        news_.error = error;
      }) {}

void Session::stopAndWait() {
  stop();
  if (thread_.joinable()) thread_.join();
}

void Session::request(Request wanted) {
  const std::scoped_lock lock(mutex_);
  if (request_ != Request::Stop) request_ = wanted;
  requested_.notify_one();
}

Session::News Session::drain() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(news_, {.phase = news_.phase, .error = news_.error});
}

void Session::publish(Run& run, Phase phase) {
  RunStatus status = run.status();
  Policies policies = run.policies();
  const std::scoped_lock lock(mutex_);
  news_.phase = phase;
  news_.status = std::move(status);
  news_.policies = std::move(policies);
  std::ranges::move(run.takeNotices(), std::back_inserter(news_.notices));
}

bool Session::awaitTurn(Run& run) {
  std::unique_lock lock(mutex_);
  if (request_ == Request::Pause && steering_.empty()) {
    lock.unlock();
    publish(run, Phase::Paused);
    lock.lock();
    requested_.wait(lock, [this] { return request_ != Request::Pause; });
  }
  if (request_ == Request::Train) news_.phase = Phase::Training;
  if (request_ == Request::Step) request_ = Request::Pause;
  return request_ != Request::Stop || !steering_.empty();
}

void Session::steer(JournalEntry entry) {
  const std::scoped_lock lock(mutex_);
  steering_.push_back(std::move(entry));
  if (request_ == Request::Pause) request_ = Request::Step;
  requested_.notify_one();
}

void Session::publishHistory(const Run& run) {
  MetricTable history = run.folder().readMetrics();
  const std::scoped_lock lock(mutex_);
  news_.history = std::move(history);
  news_.rows.clear();
  news_.journal = run.journal();
  if (std::ranges::any_of(run.journal(), &JournalEntry::isEdit)) news_.editedRecipe = run.recipe();
}

void Session::work(Run& run) {
  publishHistory(run);
  publish(run, Phase::Starting);  // so that no later phase comes without a status
  std::chrono::steady_clock::time_point published;
  while (!run.finished() && awaitTurn(run)) {
    std::unique_lock lock(mutex_);
    Journal steering = std::exchange(steering_, {});
    lock.unlock();
    RoundReport report = run.advance(std::move(steering));
    if (report.edited) {
      publishHistory(run);
    } else if (report.row || !report.journal.empty()) {
      const std::scoped_lock newsLock(mutex_);
      if (report.row) news_.rows.push_back(std::move(*report.row));
      news_.journal.insert(news_.journal.end(), report.journal.begin(), report.journal.end());
    }
    if (const auto now = std::chrono::steady_clock::now(); now - published >= kPublishEvery) {
      publish(run, Phase::Training);
      published = now;
    }
  }
  publish(run, Phase::Stopping);
  run.checkpoint();
}

}  // namespace pilotage
