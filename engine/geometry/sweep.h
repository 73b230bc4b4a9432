#pragma once

#include "geometry/shape_index.h"

namespace pilotage {

/// Things closer than this, in metres, are in contact. It is Box2D's linear slop.
constexpr double kContactGap = 0.005;

/// The distance from a convex shape of at most 8 corners to a piece's edges or circle; 0 if they overlap.
double gapBetween(const Shape& convex, const Piece& piece);

/// The same for any shape, taken as its outline.
double gapBetweenOutlines(const Shape& shape, const Piece& piece);

/// A convex body on its way between two poses.
struct BodySweep {
  const Shape& body;  ///< around its own centre
  double reach;
  Pose from;
  Pose to;

  Pose at(double share) const {
    return {from.position + (to.position - from.position) * share, from.yaw + (to.yaw - from.yaw) * share};
  }
};

/// The share of the sweep after which it first touches a piece that meanwhile moves by `shift`; infinite if never.
double firstTouch(const BodySweep& sweep, const Piece& piece, Vec2 shift);
double firstTouch(const BodySweep& sweep, const BodySweep& other);

}  // namespace pilotage
