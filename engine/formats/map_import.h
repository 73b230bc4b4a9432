#pragma once

#include <optional>
#include <string>

#include "config/node.h"
#include "formats/map_regions.h"

namespace pilotage {

/// A scenario whose floor is one region of a map.
struct ImportedMap {
  /// `into` gives all but the walls. Without `start`, the region is the largest enclosed one, or else the largest.
  /// Throws InputError if `start` is not on drivable ground, or the vehicles find no room.
  static ImportedMap make(const MapRegions& regions, std::optional<Vec2> start, const Node& into);

  std::string text;  ///< YAML that stands alone
  int region = 0;
  std::string choice;  ///< which region that is, in words
  size_t vertices = 0;
};

}  // namespace pilotage
