#include "widgets/world/moment.h"

#include "train/take.h"

namespace pilotage {

Moment Moment::startOf(const WorldState& state) {
  return {state, std::vector<std::vector<Vec2>>(state.vehicles.size()),
          std::vector<std::vector<RoadSample>>(state.vehicles.size())};
}

Moment Moment::of(const Take& take, double time) {
  constexpr int kStepsRemembered = 1500;
  const int step = std::min(static_cast<int>(time), take.length());
  Moment moment = startOf(take.frame(step).state);
  for (int past = std::max(0, step - kStepsRemembered); past <= step; ++past)
    moment.remember(take.frame(past).state);
  const Take::Frame& next = take.frame(step + 1);
  if (step == take.length() || next.changed || time == step) return moment;
  // The step's outcome shows only once it has happened.
  const WorldState before = moment.state;
  moment.blend(before, next.state, time - step);
  moment.state.outcome = -1;
  for (size_t agent = 0; agent < before.vehicles.size(); ++agent) {
    moment.state.vehicles[agent].signals = before.vehicles[agent].signals;
    moment.state.vehicles[agent].status = before.vehicles[agent].status;
  }
  return moment;
}

void Moment::remember(const WorldState& past) {
  const std::optional<Column>& column = past.episode->stage->column;
  for (size_t agent = 0; agent < past.vehicles.size(); ++agent) {
    const VehicleState& vehicle = past.vehicles[agent];
    trails[agent].push_back(vehicle.pose.position);
    if (column)
      road[agent].push_back(
          {vehicle.signals[kSpeed], vehicle.signals[column->limit], vehicle.signals[column->gap]});
  }
}

void Moment::blend(const WorldState& before, const WorldState& after, double phase) {
  state = after;
  for (int agent = 0; agent < std::ssize(state.vehicles); ++agent) {
    const Pose from = before.vehicles[agent].pose;
    Pose& pose = state.vehicles[agent].pose;
    pose = {from.position + (pose.position - from.position) * phase,
            from.yaw + wrapAngle(pose.yaw - from.yaw) * phase};
    state.episode->stage->vehicle(agent).placeBody(state.vehicles[agent]);
  }
  for (size_t i = 0; i < state.moverTravel.size(); ++i)
    state.moverTravel[i] = std::lerp(before.moverTravel[i], after.moverTravel[i], phase);
}

}  // namespace pilotage
