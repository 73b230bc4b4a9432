#pragma once

#include <functional>
#include <optional>

#include "config/section.h"
#include "geometry/shape.h"

namespace pilotage {

/// An obstacle that goes back and forth on a straight track, through walls and other obstacles.
struct Mover {
  Shape shape;  ///< at the middle of the track
  Box bounds;   ///< of `shape`
  Vec2 direction;
  double length = 0;  ///< m
  double speed = 0;   ///< m/s
  double phase = 0;   ///< m travelled when the episode starts

  /// From the middle of the track, after travelling that far from its first end.
  Vec2 offset(double travelled) const {
    const double lap = travelled - 2 * length * std::floor(travelled / (2 * length));
    return direction * (length / 2 - std::abs(lap - length));
  }
};

/// One entry of `world.obstacles`: any number of like obstacles, and where they go.
struct ObstacleSpec {
  struct Patrol {
    Range speed;
    Range length;
    Range direction;
    Range phase;
  };

  /// The same in every episode, and so part of the terrain.
  bool fixed() const {
    return !shapeVaries && count.fixed() && count.low == 1 && x && x->fixed() && y && y->fixed() && !along &&
           rotation.fixed() && !motion;
  }

  Location place;
  int index = 0;                            ///< among the world's
  std::function<Shape(Random&)> drawShape;  ///< around the origin
  bool shapeVaries = false;
  Range count;
  std::optional<Range> x;  ///< absent: anywhere
  std::optional<Range> y;
  std::optional<Range> along;  ///< present: placed against the line from the first start to its goal
  Range across;
  Range rotation;
  std::optional<Range> spacing;
  double passage = 0;  ///< m
  std::optional<Patrol> motion;
};

}  // namespace pilotage
