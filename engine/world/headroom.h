#pragma once

#include "world/state.h"

namespace pilotage {

/// From the highest surface below a vehicle to the lowest above it, anywhere over its body or only at its centre.
Heights headroom(const WorldState& world, int vehicle, bool atCentre);

/// Changes a vehicle's height as far as it can, and sets its `contact` signal if something stops it.
void climb(WorldState& world, int vehicle, double rise);

}  // namespace pilotage
