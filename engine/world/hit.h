#pragma once

#include <array>
#include <string>

#include "geometry/geometry.h"

namespace pilotage {

struct Stage;

/// What a vehicle touched.
struct Hit {
  enum class Kind : uint8_t { Nothing, Wall, Obstacle, MovingObstacle, Vehicle, FloorOrCeiling };
  static constexpr std::array kKindNames{"", "wall", "obstacle", "moving obstacle", "vehicle", "floor or ceiling"};

  /// The obstacle's or the vehicle's name in the scenario, or else the kind's.
  std::string name(const Stage& stage) const;

  Kind kind = Kind::Nothing;
  int index = -1;  ///< among the world's obstacles, or the agents; below 0 for a thing that has no name
  Vec2 point;      ///< of the thing, nearest to the vehicle's centre
};

}  // namespace pilotage
