#pragma once

#include "config/section.h"
#include "geometry/layout.h"

namespace pilotage {

/// Reads `world.layout`, which gives one layout or a set of them.
std::vector<Layout> readLayouts(Section& section, const Box& bounds);

}  // namespace pilotage
