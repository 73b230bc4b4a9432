#pragma once

#include "sim/layout.h"

namespace pilotage {

/// Random networks of roadways with bends, loops, junctions and blind headings. They depend only on the section.
std::vector<Layout> readGeneratedLayouts(Section& section, const Box& bounds);

}  // namespace pilotage
