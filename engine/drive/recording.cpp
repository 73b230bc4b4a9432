#include "drive/recording.h"

#include "drive/episode_stepper.h"

namespace pilotage {

Recording::Recording(std::shared_ptr<const Stage> stage, uint64_t seed, SharedDriver driver)
    : driver_(std::move(driver)) {
  World world;
  world.reset(std::move(stage), seed);
  frames_.push_back({world.state()});
}

Recording::Continuation Recording::continuationTo(int step, Overrule overrule) const {
  const int steps = std::min(step, kLongest) - length();
  return [steps, from = frames_.back().state, driver = driver_, overrule = std::move(overrule)] {
    EpisodeStepper stepper(1, {});
    stepper.resume(0, from);
    std::vector<Frame> frames;
    for (;; stepper.step()) {
      // Kept before the driver sees it, since deciding changes what the driver remembers.
      Frame& frame = frames.emplace_back(Frame{stepper.world(0).state()});
      if (!stepper.running(0)) return frames;
      frame.readouts.resize(from.vehicles.size());
      stepper.decide(*driver, frame.readouts);
      if (overrule) overrule(stepper.world(0), stepper.actions(0));
      frame.actions.assign(stepper.actions(0).begin(), stepper.actions(0).end());
      if (std::ssize(frames) > steps) return frames;
    }
  };
}

void Recording::extend(std::vector<Frame> frames) {
  frames[0].changed = frames_.back().changed;
  frames_.pop_back();
  std::ranges::move(frames, std::back_inserter(frames_));
}

void Recording::changeAt(int step, const std::function<void(WorldState&)>& change) {
  frames_.resize(std::clamp(step, 0, length()) + 1);
  if (!change) return;
  WorldState state = frames_.back().state;
  change(state);
  // A planned path may lead through what has changed.
  for (VehicleState& vehicle : state.vehicles) vehicle.memory.following = {};
  World world;
  world.restore(std::move(state));
  world.refreshSignals();
  frames_.back() = {.state = world.state(), .changed = true};
}

}  // namespace pilotage
