#pragma once

#include "world/input_ranges.h"

namespace pilotage {

/// Plays the beginnings of a few episodes that nothing is trained or tested on, and returns the inputs that came
/// up. Throws what the episodes throw.
InputRanges rehearse(const std::shared_ptr<const Stage>& stage, const SharedDriver& driver);

}  // namespace pilotage
