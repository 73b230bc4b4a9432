#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/node.h"
#include "formats/map_floor.h"

namespace pilotage {

/// A scenario whose floor is a map's.
struct ImportedMap {
  /// `into` gives all but the walls. The floor is as `MapFloor::choose` finds it. Throws what that throws, and
  /// InputError if the vehicles find no room.
  static ImportedMap make(const MapRegions& regions, std::optional<Vec2> start, const Node& into);

  std::string text;  ///< YAML that stands alone
  MapFloor floor;
  size_t vertices = 0;
  std::vector<std::string> dropped;  ///< paths in `into`
  std::vector<std::string> notes;    ///< sentences on what was dropped, kept and changed
};

}  // namespace pilotage
