#pragma once

#include "world/episode.h"
#include "world/state.h"

namespace pilotage {

/// A vehicle's pose, the time, and the flow there. Also called within a step, for its dynamics to read.
void publishPlace(const Stage& stage, double time, VehicleState& vehicle);

/// Those, and what else every vehicle has after a step: its goal and the time limit. `nearestToGoal` is how
/// near its centre came to the goal's on the way, in metres.
void publishCommon(WorldState& world, int agent, double nearestToGoal);

/// The signals that depend on the other vehicles', once those are written.
void publishTeam(WorldState& world);

}  // namespace pilotage
