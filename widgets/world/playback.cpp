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
    blend(lane);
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
    for (size_t agent = 0; agent < lane.before.vehicles.size(); ++agent) {
      const VehicleState& vehicle = lane.before.vehicles[agent];
      lane.moment.trails[agent].push_back(vehicle.pose.position);
      if (const auto& column = stage_->column) {
        lane.moment.road[agent].push_back(
            {vehicle.signals[kSpeed], vehicle.signals[column->limit], vehicle.signals[column->gap]});
      }
    }
    lane.world.step(std::span(actions_).subspan(i * size, size));
  }
}

void Playback::blend(Lane& lane) const {
  WorldState& shown = lane.moment.state;
  shown = lane.world.state();
  if (lane.world.ended()) return;
  for (int agent = 0; agent < stage_->spaces.agents; ++agent) {
    const Pose from = lane.before.vehicles[agent].pose;
    Pose& pose = shown.vehicles[agent].pose;
    pose = {from.position + (pose.position - from.position) * phase_,
            from.yaw + wrapAngle(pose.yaw - from.yaw) * phase_};
    stage_->vehicle(agent).placeBody(shown.vehicles[agent]);
  }
  for (size_t i = 0; i < shown.moverTravel.size(); ++i) {
    shown.moverTravel[i] = std::lerp(lane.before.moverTravel[i], shown.moverTravel[i], phase_);
  }
}

}  // namespace pilotage
