#pragma once

#include <memory>
#include <vector>

#include "geometry/shape_index.h"

namespace pilotage {

/// Closed lines around a floor and around each island in it, the two kinds running opposite ways round.
using Outlines = std::vector<std::vector<Vec2>>;

/// A piece of a floor within which a disc can travel anywhere, and which it cannot leave.
struct FloorPart {
  /// Whether the disc can come to cover the point.
  bool reaches(Vec2 point) const;
  /// Looks at every edge.
  double distanceToOutlines(Vec2 point) const;

  ShapeIndex outlines;  ///< of where the disc's centre can be; the outermost comes first
  Box bounds;           ///< of those outlines
  double area = 0;      ///< m², within them
  double radius = 0;    ///< m, of the disc
};

/// The narrowest gap that counts as a way for a body of this width: a fifth more, in whole centimetres.
double passableWidth(double bodyWidth);

/// The parts of a floor for a disc of this width, largest first. Thread-safe. The last few answers are remembered,
/// since each stage of a scenario, and each edit of it, asks about the same floor.
std::shared_ptr<const std::vector<FloorPart>> divideFloor(const Outlines& outlines, double width);

}  // namespace pilotage
