#pragma once

#include "drive/episode_stepper.h"
#include "widgets/world/view_frame.h"

namespace pilotage {

/// Plays episodes at a human pace in worlds of its own, so watching changes nothing in training.
class Playback {
 public:
  Playback(std::shared_ptr<const Stage> stage, int worlds);
  Playback(const Playback&) = delete;

  /// Lets time pass. A finished episode stays in view for a moment, and then another begins.
  void advance(const Driver& driver, double seconds, double stepsPerSecond);
  /// By world. Each lies between the last two steps, so that motion is smooth at any pace.
  const std::vector<ViewFrame>& frames() const { return frames_; }

 private:
  struct Lane {
    WorldState before;
    double rested = kInfinity;  // s since the episode ended
  };

  std::optional<EpisodeChoice> nextEpisode(size_t lane);
  void noteStart(size_t lane, const World& world);
  void noteStep(size_t lane, const World& world);

  EpisodeSource series_;
  std::vector<Lane> lanes_;
  std::vector<ViewFrame> frames_;
  EpisodeStepper stepper_;
  double phase_ = 0;  // share of a step since the last one
};

}  // namespace pilotage
