#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "sim/driver.h"

namespace pilotage {

/// One episode, recorded step by step as far as it has been played, so that it can be shown at any step. It can be
/// changed at any step, and then plays on from there.
class Take {
 public:
  struct Frame {
    WorldState state;
    std::vector<Thought> thoughts;  ///< by agent, on seeing this state
    bool changed = false;           ///< by the user
  };

  /// Steps after which no more are recorded.
  static constexpr int kLongest = 20'000;

  /// Throws ScenarioError if the episode cannot be drawn.
  Take(std::shared_ptr<const Stage> stage, uint64_t seed, DriverFactory makeDriver);

  /// Plays until `step` is recorded or the episode has ended. `pilot`, if given, overrules the driver.
  void playTo(int step, const std::function<void(const World&, std::span<float> actions)>& pilot = {});
  /// Drops all that follows `step`, and lets `change` alter the state there.
  void changeAt(int step, const std::function<void(WorldState&)>& change);

  /// The last step recorded; 0 is the start.
  int length() const { return static_cast<int>(frames_.size()) - 1; }
  bool complete() const { return world_.ended() || length() >= kLongest; }
  /// The last one, for any later step.
  const Frame& frame(int step) const { return frames_[std::clamp(step, 0, length())]; }
  /// Valid once the episode has ended.
  EpisodeResult result() const { return world_.result(); }

 private:
  /// Lets the driver see the world. Its answer is left in `actions_`.
  void consult();

  DriverFactory makeDriver_;
  std::unique_ptr<Driver> driver_;
  World world_;
  std::deque<Frame> frames_;
  std::vector<float> actions_;
};

}  // namespace pilotage
