#pragma once

#include "world/driver.h"

namespace pilotage {

/// A baseline that is given the true map. It searches a grid for a way to the goal, or far away if there is no
/// goal, and follows that way, trying each move on the vehicle's own model first. If it stalls short of a goal, it
/// searches more finely and accepts tighter gaps. Its `act` throws InputError for a
/// vehicle that does not steer in the plane.
SharedDriver makePlanner();

}  // namespace pilotage
