#include "train/take.h"

namespace pilotage {

Take::Take(std::shared_ptr<const Stage> stage, uint64_t seed, DriverFactory makeDriver)
    : makeDriver_(std::move(makeDriver)),
      driver_(makeDriver_()),
      actions_(size_t(stage->spaces.agents) * stage->spaces.actionSize()) {
  world_.reset(std::move(stage), seed);
  frames_.push_back({world_.state()});
  consult();
}

void Take::consult() {
  if (world_.ended()) return;
  const World* world = &world_;
  driver_->act({&world, 1}, actions_);
  frames_.back().thoughts = driver_->thoughts();
}

void Take::playTo(int step, const std::function<void(const World&, std::span<float>)>& pilot) {
  while (length() < step && !complete()) {
    if (pilot) pilot(world_, actions_);
    world_.step(actions_);
    frames_.push_back({world_.state()});
    consult();
  }
}

void Take::changeAt(int step, const std::function<void(WorldState&)>& change) {
  frames_.resize(std::clamp(step, 0, length()) + 1);
  // A driver may have a memory, which seeing the same states again restores.
  driver_ = makeDriver_();
  const World* world = &world_;
  for (int earlier = 0; earlier < length(); ++earlier) {
    world_.restore(frames_[earlier].state);
    driver_->act({&world, 1}, actions_);
  }
  WorldState state = frames_.back().state;
  if (change) change(state);
  world_.restore(std::move(state));
  if (change) world_.refreshSignals();
  frames_.back() = {world_.state(), {}, frames_.back().changed || change != nullptr};
  consult();
}

}  // namespace pilotage
