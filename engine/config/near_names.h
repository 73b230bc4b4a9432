#pragma once

#include <string_view>

#include "config/section.h"

namespace pilotage {

/// Whether one name looks like a slip for the other, such as `rokcs` or `rock` for `rocks`, and not like its
/// fellow, such as `rock2` for `rock1` or `east_wall` for `west_wall`.
bool areNearlyTheSameName(std::string_view a, std::string_view b);

/// In a section whose keys are the user's own names, warns of each new one that is nearly an inherited one.
void warnOfNearNames(const Section& group);

}  // namespace pilotage
