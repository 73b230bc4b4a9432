#include "train/curriculum.h"

#include <algorithm>
#include <utility>

namespace pilotage {

Curriculum::Curriculum(std::vector<StageSchedule> schedules, int worlds)
    : schedules_(std::move(schedules)),
      current_(static_cast<int>(std::ranges::find(schedules_, true, &StageSchedule::trained) - schedules_.begin())),
      progress_(schedules_.size()),
      cohort_(std::clamp(worlds, 16, 64)),  // about one for each world, so that a cohort takes one episode's time
      tickets_(worlds) {
  openLedgers();
}

void Curriculum::openLedgers() {
  ledgers_.clear();
  for (const StageSchedule& schedule : schedules_) ledgers_.emplace_back(schedule, cohort_);
  std::ranges::fill(tickets_, Ticket{});
}

std::optional<int> Curriculum::neighbour(int direction) const {
  for (int stage = current_ + direction; stage >= 0 && stage < std::ssize(schedules_); stage += direction) {
    if (schedules_[stage].trained) return stage;
  }
  return std::nullopt;
}

double Curriculum::earlierShare() const {
  const StageSchedule& schedule = schedules_[current_];
  if (!neighbour(-1)) return 0;
  if (schedule.fadeSteps == 0) return schedule.mix;
  return schedule.mix * std::max(0.0, 1 - static_cast<double>(progress_[current_].steps) /
                                              static_cast<double>(schedule.fadeSteps));
}

int Curriculum::choose(double draw) const {
  const double share = earlierShare();
  if (draw >= share) return current_;
  std::vector<int> earlier;
  for (int stage = 0; stage < current_; ++stage) {
    if (schedules_[stage].trained) earlier.push_back(stage);
  }
  return earlier[std::min(earlier.size() - 1,
                          static_cast<size_t>(draw / share * static_cast<double>(earlier.size())))];
}

void Curriculum::beginEpisode(int world, int stage) {
  tickets_[world] = stage == current_ ? Ticket{stage, ledgers_[stage].begin()} : Ticket{};
}

std::optional<int64_t> Curriculum::endEpisode(int world, bool success, double episodeReturn) {
  const auto [stage, number] = std::exchange(tickets_[world], {});
  if (stage < 0) return std::nullopt;
  const int64_t settled = ledgers_[stage].settled();
  ledgers_[stage].end(number, success, episodeReturn);
  if (ledgers_[stage].settled() != settled) showFigures(stage);
  return stage == current_ ? std::optional(number / cohort_) : std::nullopt;
}

void Curriculum::showFigures(int stage) {
  const EpisodeLedger::Means means = ledgers_[stage].means();
  progress_[stage] = {progress_[stage].steps, means.episodes, means.successRate, means.meanReturn};
}

bool Curriculum::holds(const std::optional<StageRule>& rule, bool earned) const {
  return rule && progress_[current_].steps >= rule->steps && (earned || (!rule->successRate && !rule->meanReturn));
}

bool Curriculum::advance(int64_t steps) {
  progress_[current_].steps += steps;
  if (held_) return false;
  std::optional<int> next;
  if (holds(schedules_[current_].promote, ledgers_[current_].earnsPromotion())) next = neighbour(1);
  if (!next && holds(schedules_[current_].demote, ledgers_[current_].earnsDemotion())) next = neighbour(-1);
  if (next) enter(*next);
  return next.has_value();
}

void Curriculum::enter(int stage) {
  ledgers_[current_].close();
  showFigures(current_);
  current_ = stage;
  progress_[stage] = {};
  ledgers_[stage] = EpisodeLedger(schedules_[stage], cohort_);
  for (Ticket& ticket : tickets_) {
    if (ticket.stage == stage) ticket = {};  // from an earlier visit
  }
}

void Curriculum::move(int direction) {
  if (const std::optional<int> next = neighbour(direction)) enter(*next);
}

void Curriculum::replaceSchedules(std::vector<StageSchedule> schedules, const std::vector<int>& earlier) {
  schedules_ = std::move(schedules);
  std::vector<StageProgress> kept(earlier.size());
  std::ranges::transform(earlier, kept.begin(),
                         [&](int old) { return old < 0 ? StageProgress{} : progress_[old]; });
  progress_ = std::move(kept);
  const auto same = std::ranges::find(earlier, current_);
  current_ = same != earlier.end() ? static_cast<int>(same - earlier.begin())
                                   : std::min(current_, static_cast<int>(earlier.size()) - 1);
  if (!schedules_[current_].trained) current_ = neighbour(1).value_or(neighbour(-1).value_or(0));
  // Episodes from before the edit say nothing of the stage as it now is; the steps spent in it still count.
  progress_[current_] = {.steps = progress_[current_].steps};
  openLedgers();
}

void Curriculum::persist(const StateIo& io) {
  io.value("current", current_);
  io.value("held", held_);

  for (size_t stage = 0; stage < progress_.size(); ++stage) {
    const StateIo own = io.scope("stage", stage);
    own.value("steps", progress_[stage].steps);
    own.value("episodes", progress_[stage].episodes);
    own.value("success_rate", progress_[stage].successRate);
    own.value("return", progress_[stage].meanReturn);
  }
  // Format 1 of checkpoints has no ledgers. Measuring then starts with the next episodes to begin.
  if (io.lacks("world.0.number")) return openLedgers();
  for (size_t stage = 0; stage < ledgers_.size(); ++stage) ledgers_[stage].persist(io.scope("ledger", stage));
  for (size_t world = 0; world < tickets_.size(); ++world) {
    const StateIo own = io.scope("world", world);
    own.value("stage", tickets_[world].stage);
    own.value("number", tickets_[world].number);
  }
}

}  // namespace pilotage
