#include "sim/common_signals.h"

namespace pilotage {

void publishPlace(const Stage& stage, double time, VehicleState& vehicle) {
  std::vector<double>& signals = vehicle.signals;
  signals[kX] = vehicle.pose.position.x;
  signals[kY] = vehicle.pose.position.y;
  signals[kHeading] = vehicle.pose.yaw;
  signals[kHeight] = vehicle.height;
  signals[kTime] = time;
  std::ranges::copy(stage.world.flow.evaluate(signals), &signals[kFlowX]);
}

void publishCommon(WorldState& world, int agent, double nearestToGoal) {
  const Stage& stage = *world.episode->stage;
  VehicleState& vehicle = world.vehicles[agent];
  std::vector<double>& signals = vehicle.signals;
  const Vec2 position = vehicle.pose.position;
  publishPlace(stage, world.steps * stage.task.step, vehicle);
  signals[kTimeout] = world.steps >= stage.task.maxSteps ? 1 : 0;
  const std::optional<Goal>& goal = world.episode->goals[agent];
  if (!goal) return;
  signals[kGoalDistance] = (goal->centre - position).length();
  signals[kHeadingError] = wrapAngle((goal->centre - position).angle() - vehicle.pose.yaw);
  signals[kGoalRoom] = goal->room;
  signals[kArrived] = std::min(nearestToGoal, signals[kGoalDistance]) <= goal->radius ? 1 : 0;
}

void publishTeam(WorldState& world) {
  constexpr double kAlone = 1e6;
  const Stage& stage = *world.episode->stage;
  if (!stage.signals.wanted(kAllArrived) && !stage.signals.wanted(kNearestTeammate)) return;
  const bool allArrived = std::ranges::all_of(world.vehicles, [](const VehicleState& vehicle) {
    return vehicle.signals[vehicle.running() ? kArrived : kSuccess] != 0;
  });
  for (VehicleState& vehicle : world.vehicles) {
    double nearest = kAlone;
    for (const VehicleState& other : world.vehicles) {
      if (&other != &vehicle && other.running())
        nearest = std::min(nearest, (other.pose.position - vehicle.pose.position).length());
    }
    vehicle.signals[kNearestTeammate] = nearest;
    vehicle.signals[kAllArrived] = allArrived ? 1 : 0;
  }
}

}  // namespace pilotage
