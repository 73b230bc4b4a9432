#pragma once

#include <vector>

#include "base/files.h"
#include "geometry/geometry.h"

namespace pilotage {

/// An occupancy grid as ROS's map_server reads it. Row 0 is the lowest y.
struct RosMap {
  enum class Cell : uint8_t {
    Free,
    Occupied,
    Unknown,
    /// Free by the file's thresholds, but transparent or the grey that savers write for unknown. Not drivable.
    Unexplored,
    /// Free by the file's thresholds, but painted in a flat grey beside a whiter floor, as solid blocks are.
    Painted,
  };

  /// Whether the file is YAML with an `image`, and so meant as a map and not a scenario.
  static bool describes(const fs::path& file);
  /// Reads the description and its image, and tells any ReadLog of both. Throws InputError.
  static RosMap read(const fs::path& description);

  /// By ROS's rule, under which unexplored and painted cells are free.
  int64_t count(Cell kind) const;
  /// The size and the counts, in words, with those of the free cells that are no floor.
  std::string describeCells() const;

  std::string name;
  int width = 0;
  int height = 0;
  double resolution = 0;  ///< m
  Pose origin;            ///< of the grid's lower left corner
  std::vector<Cell> cells;
  std::vector<fs::path> files;
};

}  // namespace pilotage
