#pragma once

#include <vector>

#include "config/section.h"
#include "sim/polyline.h"
#include "sim/shape.h"

namespace pilotage {

struct Roadway {
  Polyline line;
  double width = 0;
  bool blind = false;   ///< a dead end, cut off square
  bool square = false;  ///< corners and ends
  std::string name;
};

struct Room {
  std::string name;
  Box box;
};

/// The floor of a world that is otherwise solid.
struct Layout {
  /// Joins roadways and rooms into one floor.
  static Layout carve(std::vector<Roadway> roadways, std::vector<Room> rooms);

  std::vector<Shape> outlines;  ///< each with the solid on its left
  std::vector<Roadway> roadways;
  std::vector<Room> rooms;
};

/// Reads `world.layout`, which gives one layout or a set of them.
std::vector<Layout> readLayouts(Section& section, const Box& bounds);

}  // namespace pilotage
