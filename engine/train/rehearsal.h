#pragma once

#include "sim/driver.h"

namespace pilotage {

/// Plays the beginnings of a few episodes that nothing is trained or tested on. Returns, for each segment of the
/// observation, the values that came up. Throws what the episodes throw.
std::vector<Range> rehearse(const std::shared_ptr<const Stage>& stage, const DriverFactory& makeDriver);

}  // namespace pilotage
