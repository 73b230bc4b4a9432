#include "train/curriculum.h"

#include <algorithm>
#include <numeric>

namespace pilotage {

Curriculum::Curriculum(std::vector<Lesson> lessons)
    : lessons_(std::move(lessons)),
      current_(static_cast<int>(std::ranges::find(lessons_, true, &Lesson::trained) - lessons_.begin())),
      progress_(lessons_.size()) {}

std::optional<int> Curriculum::neighbour(int direction) const {
  for (int stage = current_ + direction; stage >= 0 && stage < std::ssize(lessons_); stage += direction) {
    if (lessons_[stage].trained) return stage;
  }
  return std::nullopt;
}

double Curriculum::earlierShare() const {
  const Lesson& lesson = lessons_[current_];
  if (!neighbour(-1)) return 0;
  if (lesson.fadeSteps == 0) return lesson.mix;
  return lesson.mix *
         std::max(0.0, 1 - static_cast<double>(progress_[current_].steps) / static_cast<double>(lesson.fadeSteps));
}

int Curriculum::choose(double draw) const {
  const double share = earlierShare();
  if (draw >= share) return current_;
  std::vector<int> earlier;
  for (int stage = 0; stage < current_; ++stage) {
    if (lessons_[stage].trained) earlier.push_back(stage);
  }
  return earlier[std::min(earlier.size() - 1,
                          static_cast<size_t>(draw / share * static_cast<double>(earlier.size())))];
}

int Curriculum::promotionWindow() const {
  constexpr int kWindowWithoutARule = 200;
  const std::optional<StageRule>& rule = lessons_[current_].promote;
  return rule ? rule->window : kWindowWithoutARule;
}

void Curriculum::addEpisode(int stage, bool success, double episodeReturn) {
  if (stage != current_) return;
  successes_.push_back(success ? 1 : 0);
  returns_.push_back(episodeReturn);
  const std::optional<StageRule>& demote = lessons_[current_].demote;
  if (std::ssize(returns_) > std::max(promotionWindow(), demote ? demote->window : 0)) {
    successes_.erase(successes_.begin());
    returns_.erase(returns_.begin());
  }
  progress_[current_] = measure(promotionWindow());
}

StageProgress Curriculum::measure(int window) const {
  const int count = std::min(window, static_cast<int>(returns_.size()));
  const double divisor = std::max(1, count);
  return {progress_[current_].steps, count,
          std::accumulate(successes_.end() - count, successes_.end(), 0) / divisor,
          std::accumulate(returns_.end() - count, returns_.end(), 0.0) / divisor};
}

bool Curriculum::holds(const std::optional<StageRule>& rule, bool promotes) const {
  if (!rule || progress_[current_].steps < rule->steps) return false;
  if (!rule->successRate && !rule->meanReturn) return true;
  const StageProgress measured = measure(rule->window);
  const auto met = [&](const std::optional<double>& threshold, double value) {
    return !threshold || (value >= *threshold) == promotes;
  };
  return measured.episodes == rule->window && met(rule->successRate, measured.successRate) &&
         met(rule->meanReturn, measured.meanReturn);
}

bool Curriculum::advance(int64_t steps) {
  progress_[current_].steps += steps;
  if (held_) return false;
  std::optional<int> next;
  if (holds(lessons_[current_].promote, true)) next = neighbour(1);
  if (!next && holds(lessons_[current_].demote, false)) next = neighbour(-1);
  if (next) enter(*next);
  return next.has_value();
}

void Curriculum::enter(int stage) {
  current_ = stage;
  progress_[current_] = {};
  successes_.clear();
  returns_.clear();
}

void Curriculum::move(int direction) {
  if (const std::optional<int> next = neighbour(direction)) enter(*next);
}

void Curriculum::replaceLessons(std::vector<Lesson> lessons, const std::vector<int>& earlier) {
  lessons_ = std::move(lessons);
  std::vector<StageProgress> kept(earlier.size());
  std::ranges::transform(earlier, kept.begin(),
                         [&](int old) { return old < 0 ? StageProgress{} : progress_[old]; });
  progress_ = std::move(kept);
  const auto same = std::ranges::find(earlier, current_);
  current_ = same != earlier.end() ? static_cast<int>(same - earlier.begin())
                                   : std::min(current_, static_cast<int>(earlier.size()) - 1);
  if (!lessons_[current_].trained) current_ = neighbour(1).value_or(neighbour(-1).value_or(0));
  // Episodes from before the edit say nothing of the stage as it now is; the steps spent in it still count.
  const int64_t steps = progress_[current_].steps;
  enter(current_);
  progress_[current_].steps = steps;
}

void Curriculum::persist(const StateIo& io) {
  io.value("current", current_);
  io.value("held", held_);
  io.values("successes", successes_);
  io.values("returns", returns_);
  for (size_t stage = 0; stage < progress_.size(); ++stage) {
    const StateIo own = io.scope("stage", stage);
    own.value("steps", progress_[stage].steps);
    own.value("episodes", progress_[stage].episodes);
    own.value("success_rate", progress_[stage].successRate);
    own.value("return", progress_[stage].meanReturn);
  }
}

}  // namespace pilotage
