#pragma once

#include "world/vehicle_spec.h"

namespace pilotage {

/// Reads one entry of `vehicles`, but for its driver, its team and its rules. Its observer has the inputs alone.
VehicleSpec readVehicle(Section& section, SignalTable& signals);

}  // namespace pilotage
