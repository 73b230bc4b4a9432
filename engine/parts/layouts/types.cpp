#include "parts/layouts/types.h"

namespace pilotage {

using LayoutFactory = std::vector<Layout>(Section&, const Box& bounds);
LayoutFactory readDrawnLayout, readGeneratedLayouts, readOutlinedLayout;

std::vector<Layout> readLayouts(Section& section, const Box& bounds) {
  static const std::vector<PartType<LayoutFactory*>> types = {
      {"drawn", readDrawnLayout},
      {"generated", readGeneratedLayouts},
      {"outlines", readOutlinedLayout},
  };
  const auto* type = chooseType(section, types, "Drawn from roadways and rooms, generated, or given as outlines.");
  return type != nullptr ? type->make(section, bounds) : std::vector<Layout>();
}

}  // namespace pilotage
