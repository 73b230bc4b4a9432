#include "widgets/world/view_frame.h"

#include "drive/recording.h"
#include "parts/features/convoy.h"

namespace pilotage {

ViewFrame ViewFrame::startOf(const WorldState& state) {
  return {state, std::vector<std::vector<Vec2>>(state.vehicles.size()),
          std::vector<std::vector<RoadSample>>(state.vehicles.size())};
}

ViewFrame ViewFrame::of(const Recording& recording, double time) {
  constexpr int kStepsRemembered = 1500;
  const int step = std::min(static_cast<int>(time), recording.length());
  ViewFrame frame = startOf(recording.frame(step).state);
  for (int past = std::max(0, step - kStepsRemembered); past <= step; ++past)
    frame.remember(recording.frame(past).state);
  const Recording::Frame& next = recording.frame(step + 1);
  if (step == recording.length() || next.changed || time == step) return frame;
  // The step's outcome shows only once it has happened.
  const WorldState before = frame.state;
  frame.blend(before, next.state, time - step);
  frame.state.outcome = -1;
  for (size_t agent = 0; agent < before.vehicles.size(); ++agent) {
    frame.state.vehicles[agent].signals = before.vehicles[agent].signals;
    frame.state.vehicles[agent].status = before.vehicles[agent].status;
  }
  return frame;
}

void ViewFrame::remember(const WorldState& past) {
  const Convoy* convoy = Convoy::of(*past.episode->stage);
  for (size_t agent = 0; agent < past.vehicles.size(); ++agent) {
    const VehicleState& vehicle = past.vehicles[agent];
    trails[agent].push_back(vehicle.pose.position);
    if (convoy != nullptr)
      road[agent].push_back(
          {vehicle.signals[kSpeed], vehicle.signals[convoy->limit], vehicle.signals[convoy->gap]});
  }
}

void ViewFrame::blend(const WorldState& before, const WorldState& after, double phase) {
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
