#pragma once

#include "world/world.h"

namespace pilotage {

/// The values that have come up, by group that learns and then by segment of its observation.
using InputRanges = std::vector<std::vector<Range>>;

/// Each range is empty, with its ends infinite and the wrong way round.
InputRanges noInputs(const Stage& stage);
/// Widens them to what the running vehicles observe.
void coverInputs(InputRanges& met, const World& world);
void widenRanges(InputRanges& met, const InputRanges& more);

}  // namespace pilotage
