#pragma once

#include <map>
#include <string>

#include "world/stage.h"

namespace pilotage {

/// Drivers that need no training, by name: `random` acts at random, `idle` leaves the controls at zero,
/// `straight` heads for the goal at full speed, or straight on if there is none, and `planner` reads the true map.
const std::map<std::string, SharedDriver>& baselines();
/// Joined by commas.
std::string baselineNames();

/// `straight`, or `random` if a vehicle that learns has no rule for steering.
const SharedDriver& straightOrRandom(const Stage& stage);

}  // namespace pilotage
