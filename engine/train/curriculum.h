#pragma once

#include <optional>
#include <vector>

#include "base/archive.h"
#include "sim/lesson.h"

namespace pilotage {

/// What a stage has shown since training last entered it. The measures cover its promotion window.
struct StageProgress {
  int64_t steps = 0;
  int episodes = 0;
  double successRate = 0;
  double meanReturn = 0;
};

/// Decides which stage is being taught, from training episodes alone.
class Curriculum {
 public:
  explicit Curriculum(std::vector<Lesson> lessons);

  int current() const { return current_; }
  const std::vector<StageProgress>& progress() const { return progress_; }
  /// The share of new episodes that come from earlier stages.
  double earlierShare() const;
  /// The stage of a new episode, given a uniform draw in [0, 1). Thread-safe between calls that change things.
  int choose(double draw) const;

  /// Episodes of other stages than the current one are passed over.
  void addEpisode(int stage, bool success, double episodeReturn);
  /// Counts steps and applies the rules. Returns whether the stage changed.
  bool advance(int64_t steps);
  /// To the next trained stage, or the one before, if there is one.
  void move(int direction);
  /// While a stage is held, its rules do not apply.
  void hold(bool held) { held_ = held; }
  bool held() const { return held_; }
  /// `earlier` gives each new stage's old index, or -1. Training stays in its stage if that is still there.
  void replaceLessons(std::vector<Lesson> lessons, const std::vector<int>& earlier);
  void persist(const StateIo& io);

 private:
  StageProgress measure(int window) const;
  bool holds(const std::optional<StageRule>& rule, bool promotes) const;
  std::optional<int> neighbour(int direction) const;
  int promotionWindow() const;
  void enter(int stage);

  std::vector<Lesson> lessons_;
  int current_ = 0;
  bool held_ = false;
  std::vector<StageProgress> progress_;
  std::vector<uint8_t> successes_;  // of the current stage's latest episodes, oldest first
  std::vector<double> returns_;
};

}  // namespace pilotage
