#pragma once

#include "formulas/signals.h"
#include "world/feature.h"

namespace pilotage {

/// Reads the features that a `world` section has.
std::vector<std::shared_ptr<const Feature>> readFeatures(Section& world, SignalTable& signals);

}  // namespace pilotage
