#pragma once

#include <vector>

#include "formats/ros_map.h"
#include "geometry/floor_parts.h"

namespace pilotage {

/// A map's drivable cells, in regions. Cells that meet only at a corner are apart, so a diagonal wall holds.
/// Painted cells form regions of their own. Points are in metres from the grid's lower left corner, along its axes.
class MapRegions {
 public:
  struct Region {
    int64_t cells = 0;
    bool painted = false;
    int firstRow = 0;
    int lastRow = 0;
  };

  /// The map must outlive this.
  explicit MapRegions(const RosMap& map);

  const RosMap& map() const { return map_; }
  const std::vector<Region>& all() const { return regions_; }
  /// -1 for a cell that is not drivable, or is off the map.
  int at(int column, int row) const {
    return column < 0 || row < 0 || column >= map_.width || row >= map_.height
               ? -1
               : labels_[size_t(row) * map_.width + column];
  }
  int at(Vec2 point) const;

  /// Closed lines around a region and its islands, within three quarters of a cell of its true edge. Throws
  /// InputError if they have more vertices than a scenario can hold.
  Outlines outlines(int region) const;

 private:
  void flood(int column, int row);
  std::vector<Vec2> trace(int region, int column, int row, std::vector<bool>& traced) const;

  const RosMap& map_;
  std::vector<int32_t> labels_;
  std::vector<Region> regions_;
};

}  // namespace pilotage
