#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "geometry/geometry.h"

namespace pilotage {

/// Distances along evenly spaced beams, in the order of their angles.
struct Scan {
  std::vector<float> ranges;  ///< m; no return may be the full range or more, infinity, NaN or 0
  double angleMin = 0;        ///< rad, of the first beam, from the sensor's own axis
  double angleIncrement = 0;
  std::optional<float> trueShortest;  ///< m, without noise; only a simulator knows it
};

/// Something near the vehicle, along the world's axes.
struct Neighbour {
  Vec2 offset;    ///< m, from the vehicle's centre to its nearest point
  Vec2 velocity;  ///< m/s, relative to the vehicle's
};
using Neighbours = std::vector<Neighbour>;

struct Detection {
  bool seen = false;
};

/// In metres from the vehicle's centre.
struct Headroom {
  double below = 0;
  double above = 0;
};

/// What one sensor has measured, in a simulator or on a robot. Nothing, for one that goes by signals alone.
using Reading = std::variant<std::monostate, Scan, Neighbours, Detection, Headroom>;

/// The reading as that kind, with the memory that it already has if it was one.
template <class Kind>
Kind& reused(Reading& reading) {
  return std::holds_alternative<Kind>(reading) ? std::get<Kind>(reading) : reading.emplace<Kind>();
}

/// NaN fails the comparison, and so reads as no return. Minus infinity is ROS's "too near to measure".
inline float withinReach(float distance, float reach) {
  return distance < reach ? std::max(distance, 0.0F) : reach;
}

}  // namespace pilotage
