#pragma once

#include <deque>
#include <functional>

#include "world/world.h"

namespace pilotage {

/// One episode, recorded step by step as far as it has been played, so that it can be shown at any step. It can be
/// changed at any step, and then plays on from there. Going back to a step asks nothing of the driver.
class Recording {
 public:
  struct Frame {
    WorldState state;
    std::vector<float> actions;     ///< taken from this state, as `World::step` takes them
    std::vector<Readout> readouts;  ///< by agent, on seeing this state; without scores where no policy drives
    bool changed = false;           ///< by the user
  };
  /// Changes the driver's actions before they are taken.
  using Overrule = std::function<void(World&, std::span<float> actions)>;
  /// Plays on from a recording's last state, which is its first frame. It shares nothing that changes, so any
  /// thread may call it.
  using Continuation = std::function<std::vector<Frame>()>;

  /// Steps after which no more are recorded.
  static constexpr int kLongest = 20'000;

  /// Throws ScenarioError if the episode cannot be drawn.
  Recording(std::shared_ptr<const Stage> stage, uint64_t seed, SharedDriver driver);

  /// Until `step` is recorded or the episode has ended.
  Continuation continuationTo(int step, Overrule overrule = {}) const;
  /// Takes what a continuation gave. The recording must not have changed since.
  void extend(std::vector<Frame> frames);
  void playTo(int step, Overrule overrule = {}) { extend(continuationTo(step, std::move(overrule))()); }
  /// Drops all that follows `step`, and lets `change` alter the state there.
  void changeAt(int step, const std::function<void(WorldState&)>& change);

  /// The last step recorded; 0 is the start.
  int length() const { return static_cast<int>(frames_.size()) - 1; }
  bool complete() const { return frames_.back().state.outcome >= 0 || length() >= kLongest; }
  /// The last one, for any later step.
  const Frame& frame(int step) const { return frames_[std::clamp(step, 0, length())]; }
  /// Valid once the episode has ended.
  EpisodeResult result() const { return resultOf(frames_.back().state); }

 private:
  SharedDriver driver_;
  std::deque<Frame> frames_;
};

}  // namespace pilotage
