#include "train/episode_ledger.h"

#include <algorithm>

namespace pilotage {
namespace {

constexpr int kWindowWithoutARule = 200;

bool isMeasured(const std::optional<StageRule>& rule) {
  return rule && (rule->successRate || rule->meanReturn);
}

}  // namespace

/// Over a window of episodes.
struct EpisodeLedger::Sums {
  /// `weight` is 1 to take an episode in, and -1 to take it out.
  void count(const EpisodeLedger& ledger, int64_t number, int weight) {
    const Result result = ledger.results_[number - ledger.first_];
    successes += result == Result::Success ? weight : 0;
    running += result == Result::Running ? weight : 0;
    returns += weight * ledger.returns_[number - ledger.first_];
  }

  bool meet(const StageRule& rule, bool promotes) const {
    const double size = rule.window;
    const double worstCase = (promotes ? successes : successes + running) / size;
    if (rule.successRate && (worstCase >= *rule.successRate) != promotes) return false;
    // Nothing bounds the return of an episode that is still running.
    return !rule.meanReturn || (running == 0 && (returns / size >= *rule.meanReturn) == promotes);
  }

  int successes = 0;
  int running = 0;
  double returns = 0;
};

EpisodeLedger::EpisodeLedger(const StageSchedule& schedule, int cohort)
    : cohort_(cohort),
      window_(schedule.promote ? schedule.promote->window : kWindowWithoutARule),
      promotion_{schedule.promote, true},
      demotion_{schedule.demote, false} {}

int64_t EpisodeLedger::begin() {
  results_.push_back(Result::Running);
  returns_.push_back(0);
  for (Gate* gate : {&promotion_, &demotion_}) judge(*gate, begun(), begun());
  return begun() - 1;
}

void EpisodeLedger::end(int64_t number, bool success, double episodeReturn) {
  results_[number - first_] = success ? Result::Success : Result::Failure;
  returns_[number - first_] = episodeReturn;
  for (Gate* gate : {&promotion_, &demotion_}) {
    if (gate->rule) judge(*gate, number + 1, std::min(number + gate->rule->window, begun()));
  }
  while (oldestRunning_ < begun() && results_[oldestRunning_ - first_] != Result::Running) ++oldestRunning_;
  dropOld();
}

void EpisodeLedger::judge(Gate& gate, int64_t firstEnd, int64_t lastEnd) const {
  if (!isMeasured(gate.rule)) return;
  const int window = gate.rule->window;
  firstEnd = std::max({firstEnd, gate.metAt + 1, int64_t{window}});
  if (firstEnd > lastEnd) return;
  Sums sums;
  for (int64_t number = firstEnd - window; number < firstEnd - 1; ++number) sums.count(*this, number, 1);
  for (int64_t end = firstEnd; end <= lastEnd; ++end) {
    sums.count(*this, end - 1, 1);
    if (sums.meet(*gate.rule, gate.promotes)) gate.metAt = end;
    sums.count(*this, end - window, -1);
  }
}

void EpisodeLedger::dropOld() {
  const int longestWindow = std::max(window_, demotion_.rule ? demotion_.rule->window : 0);
  const int64_t surplus = settled() - longestWindow - first_;
  if (surplus < std::ssize(results_) / 2) return;  // moving the rest is then cheap for each one dropped
  results_.erase(results_.begin(), results_.begin() + surplus);
  returns_.erase(returns_.begin(), returns_.begin() + surplus);
  first_ += surplus;
}

void EpisodeLedger::close() {
  closedAt_ = earnsPromotion() ? promotion_.metAt : earnsDemotion() ? demotion_.metAt : begun();
}

int64_t EpisodeLedger::settled() const {
  // Up to the oldest running episode would be biased too: a stretch that stops before a slow one is all quick ones.
  return oldestRunning_ >= closedAt_ ? closedAt_ : oldestRunning_ / cohort_ * cohort_;
}

EpisodeLedger::Means EpisodeLedger::means() const {
  const int64_t end = settled();
  const int episodes = static_cast<int>(std::min<int64_t>(window_, end));
  if (episodes == 0) return {};
  Sums sums;
  for (int64_t number = end - episodes; number < end; ++number) sums.count(*this, number, 1);
  return {episodes, static_cast<double>(sums.successes) / episodes, sums.returns / episodes};
}

void EpisodeLedger::persist(const StateIo& io) {
  io.value("first", first_);
  io.values("results", results_);
  io.values("returns", returns_);
  io.value("oldest_running", oldestRunning_);
  io.value("closed_at", closedAt_);
  io.value("promotion_met_at", promotion_.metAt);
  io.value("demotion_met_at", demotion_.metAt);
}

}  // namespace pilotage
