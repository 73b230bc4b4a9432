#pragma once

#include "world/dynamics.h"

namespace pilotage {

/// Reads a `dynamics` section. Null if its type is unknown.
std::unique_ptr<Dynamics> readDynamics(Section& section, SignalTable& signals);

}  // namespace pilotage
