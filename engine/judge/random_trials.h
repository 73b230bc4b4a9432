#pragma once

#include "world/world.h"

namespace pilotage {

/// Short stretches of random actions that together visit much of a stage: from its starts, near its goals, and from
/// anywhere, at any time of an episode. A trial's number decides all of it.
class RandomTrials {
 public:
  static constexpr int kCount = 24;

  explicit RandomTrials(const std::shared_ptr<const Stage>& stage);

  void begin(int trial);
  /// False, without stepping, once the trial is over.
  bool step();

  const World& world() const { return world_; }
  /// An episode as the stage drew it.
  const WorldState& firstStart() const { return starts_[0]; }

 private:
  void drawActions();

  std::vector<WorldState> starts_;
  World world_;
  Random random_;
  std::vector<float> actions_;
  double chanceOfNewActions_ = 0;  // at each step
  int stepsLeft_ = 0;
};

}  // namespace pilotage
