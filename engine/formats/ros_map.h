#pragma once

#include <vector>

#include "base/files.h"
#include "sim/geometry.h"

namespace pilotage {

/// An occupancy grid as ROS's map_server reads it. Row 0 is the lowest y.
struct RosMap {
  enum class Cell : uint8_t {
    Free,
    Occupied,
    Unknown,
    /// Free by the file's thresholds, but transparent or the grey that savers write for unknown. Not drivable.
    Unexplored,
  };

  /// Whether the file is YAML with an `image`, and so meant as a map and not a scenario.
  static bool describes(const fs::path& file);
  /// Reads the description and its image. Throws InputError.
  static RosMap read(const fs::path& description);

  /// Throws InputError if `file` is the map's own description or image.
  void refuseToOverwrite(const fs::path& file) const;
  /// By ROS's rule, under which unexplored cells are free.
  int64_t count(Cell kind) const;
  /// From units of cells, with (0, 0) the lower left corner of the grid.
  Vec2 toWorld(Vec2 inCells) const { return origin.toWorld(inCells * resolution); }
  Vec2 toCells(Vec2 point) const { return origin.toLocal(point) * (1 / resolution); }

  std::string name;
  int width = 0;
  int height = 0;
  double resolution = 0;  ///< m
  Pose origin;
  std::vector<Cell> cells;
  std::vector<fs::path> files;
};

}  // namespace pilotage
