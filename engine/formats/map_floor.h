#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "formats/map_regions.h"

namespace pilotage {

/// A place that the user could choose as the floor.
struct FloorOption {
  Vec2 start;  ///< in the map's metres, rounded as it is printed
  std::string description;
};

/// The map shows more than one likely floor. The message names them, each with its `--start`.
class UnclearFloor : public InputError {
 public:
  explicit UnclearFloor(std::vector<FloorOption> options);
  const std::vector<FloorOption>& options() const { return options_; }

 private:
  std::vector<FloorOption> options_;
};

/// The free space of a map that is driven on. Points are as `MapRegions` has them.
struct MapFloor {
  /// The floor at `start`, which is in the map's metres, or else the one that the map shows. Throws UnclearFloor,
  /// or InputError if `start` is not on drivable ground.
  static MapFloor choose(const MapRegions& regions, std::optional<Vec2> start, double vehicleWidth);

  Outlines outlines;
  /// A point in each part of it where vehicles are to start. None if it is too narrow for them.
  std::vector<Vec2> reachFrom;
  std::string description;
  double reachableShare = 1;  ///< of the area that is wide enough for the vehicles
};

}  // namespace pilotage
