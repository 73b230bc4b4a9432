#pragma once

#include <vector>

#include "formats/map_regions.h"

namespace pilotage {

/// A part of a map's free space that might be its floor. Points are as `MapRegions` has them.
struct FloorCandidate {
  /// The largest parts of one region for a disc of this width, largest first.
  static std::vector<FloorCandidate> within(const MapRegions& regions, int region, double width);
  /// The same of the whole map.
  static std::vector<FloorCandidate> onMap(const MapRegions& regions, double width);

  /// Whether it extends past the other on all four sides.
  bool surrounds(const FloorCandidate& other) const;
  /// Whether the image's edge, and not a wall, is what ends it along a good part of its border.
  bool open() const { return edgeLength > 0.1 * (edgeLength + wallLength); }
  double meanWidth() const { return 2 * area / (edgeLength + wallLength); }

  int region = 0;
  bool painted = false;
  std::shared_ptr<const FloorPart> part;
  Vec2 centre;            ///< a point well inside it
  double area = 0;        ///< m²
  double wallLength = 0;  ///< m of its border
  double edgeLength = 0;  ///< m of its border that is the image's edge
};

/// The candidates that no other is clearly more like a floor than: one, if the map is clear.
std::vector<FloorCandidate> likeliestFloors(const std::vector<FloorCandidate>& candidates);

}  // namespace pilotage
