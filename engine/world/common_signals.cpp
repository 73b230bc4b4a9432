#include "world/common_signals.h"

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
  publishPlace(stage, world.steps * stage.task.step, vehicle);
  signals[kTimeout] = world.steps >= stage.task.maxSteps ? 1 : 0;
  const std::optional<Goal>& goal = world.episode->goals[agent];
  if (!goal) return;
  publishGoal(goal->centre, signals);
  signals[kGoalRoom] = goal->room;
  signals[kArrived] = std::min(nearestToGoal, signals[kGoalDistance]) <= goal->radius ? 1 : 0;
}

void publishTeam(WorldState& world) {
  constexpr double kAlone = 1e6;
  const Stage& stage = *world.episode->stage;
  if (!stage.signals.wanted(kAllArrived) && !stage.signals.wanted(kNearestTeammate)) return;
  std::vector<uint8_t> allArrived(stage.teams, 1);
  for (int agent = 0; agent < stage.agents(); ++agent) {
    const VehicleState& vehicle = world.vehicles[agent];
    if (vehicle.signals[vehicle.running() ? kArrived : kSuccess] == 0) allArrived[stage.vehicle(agent).team] = 0;
  }
  for (int agent = 0; agent < stage.agents(); ++agent) {
    VehicleState& vehicle = world.vehicles[agent];
    const int team = stage.vehicle(agent).team;
    double nearest = kAlone;
    for (int other = 0; other < stage.agents(); ++other) {
      if (other != agent && world.vehicles[other].running() && stage.vehicle(other).team == team)
        nearest = std::min(nearest, (world.vehicles[other].pose.position - vehicle.pose.position).length());
    }
    vehicle.signals[kNearestTeammate] = nearest;
    vehicle.signals[kAllArrived] = allArrived[team];
  }
}

}  // namespace pilotage
