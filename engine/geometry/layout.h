#pragma once

#include <optional>
#include <vector>

#include <string>
#include "geometry/polyline.h"
#include "geometry/shape.h"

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

/// What an imported map says of its floor, beyond the outlines.
struct MapPlacement {
  double yaw = 0;               ///< of the map's own axes
  std::vector<Vec2> reachFrom;  ///< vehicles start where they could drive to from one of these points
};

/// The floor of a world that is otherwise solid.
struct Layout {
  /// Joins roadways and rooms into one floor.
  static Layout carve(std::vector<Roadway> roadways, std::vector<Room> rooms);

  std::vector<Shape> outlines;  ///< each with the solid on its left
  std::vector<Roadway> roadways;
  std::vector<Room> rooms;
  std::optional<MapPlacement> map;
};

/// The outlines of all that lies at least `distance` inside these: counter-clockwise around each piece of it, and
/// clockwise around its holes.
std::vector<std::vector<Vec2>> insetOutlines(const std::vector<std::vector<Vec2>>& outlines, double distance);

/// A closed wall through these corners.
Shape outlineThrough(std::vector<Vec2> corners);

}  // namespace pilotage
