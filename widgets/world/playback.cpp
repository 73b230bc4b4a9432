#include "widgets/world/playback.h"

namespace pilotage {
namespace {

constexpr double kRestSeconds = 0.9;

}  // namespace

Playback::Playback(std::shared_ptr<const Stage> stage, int worlds, std::unique_ptr<Driver> driver)
    : stage_(std::move(stage)),
      driver_(std::move(driver)),
      lanes_(worlds),
      actions_(lanes_.size() * stage_->spaces.agents * stage_->spaces.actionSize()) {
  for (Lane& lane : lanes_) begin(lane);
}

void Playback::begin(Lane& lane) {
  lane.world.reset(stage_, episodeSeed(EpisodeUse::Display, 0, episodes_++));
  lane.before = lane.world.state();
  lane.moment = Moment::startOf(lane.before);
  lane.rested = 0;
}

void Playback::advance(double seconds, double stepsPerSecond) {
  phase_ += seconds * stepsPerSecond;
  while (phase_ >= 1) {
    stepAll();
    --phase_;
  }
  for (Lane& lane : lanes_) {
    if (lane.world.ended()) lane.rested += seconds;
    if (lane.rested > kRestSeconds) begin(lane);
    lane.moment.blend(lane.before, lane.world.state(), lane.world.ended() ? 1 : phase_);
  }
}

void Playback::stepAll() {
  std::vector<const World*> playing;
  playing.reserve(lanes_.size());
  for (const Lane& lane : lanes_) playing.push_back(lane.world.ended() ? nullptr : &lane.world);
  driver_->act(playing, actions_);
  const size_t size = actions_.size() / lanes_.size();
  for (size_t i = 0; i < lanes_.size(); ++i) {
    if (playing[i] == nullptr) continue;
    Lane& lane = lanes_[i];
    lane.before = lane.world.state();
    lane.moment.remember(lane.before);
    lane.world.step(std::span(actions_).subspan(i * size, size));
  }
}

}  // namespace pilotage
