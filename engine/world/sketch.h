#pragma once

#include <vector>

#include "geometry/shape.h"

namespace pilotage {

/// What sensors perceive and what features hold, as plain shapes for a view to draw.
struct Sketch {
  struct Fan {
    Vec2 origin;
    double reach = 0;
    bool fullCircle = false;
    std::vector<Vec2> ends;
  };
  struct Cell {
    std::vector<Vec2> corners;
    int layer = 0;
    int visits = 0;
  };
  /// A closed way, with the stretch before it in which vehicles must stop.
  struct Barrier {
    Pose face;
    Pose stopFrom;
    double width = 0;  ///< m
  };

  struct Road {
    std::span<const Vec2> centreLine;  ///< into the feature
    double width = 0;                  ///< m
  };

  std::vector<Fan> fans;
  std::vector<Cell> cells;
  std::vector<std::pair<Vec2, Vec2>> sightLines;
  std::vector<Shape> bodies;
  std::vector<Barrier> barriers;
  std::vector<Road> roads;
};

}  // namespace pilotage
