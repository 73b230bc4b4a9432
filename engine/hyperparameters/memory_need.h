#pragma once

#include "hyperparameters/algorithm.h"

namespace pilotage {

/// Reports, at the setting that is most to blame, a recipe that would need more memory than the computer has.
void checkMemory(const Algorithm& algorithm, const Spaces& spaces, const Section& training);

}  // namespace pilotage
