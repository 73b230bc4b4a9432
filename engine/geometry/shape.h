#pragma once

#include <span>
#include <string>
#include <vector>

#include "config/section.h"
#include "geometry/geometry.h"

namespace pilotage {

/// How an obstacle is drawn. It has no effect on the simulation.
enum class Material { Rock, Metal, Wall };

/// Metres above the floor; everything by default.
struct Heights {
  bool overlaps(const Heights& other) const { return low <= other.high && other.low <= high; }
  bool bounded() const { return low > -kInfinity || high < kInfinity; }

  double low = -kInfinity;
  double high = kInfinity;
};

/// A circle, a wall of no thickness, or the outline of a solid.
struct Shape {
  std::vector<Vec2> points;  ///< a circle has one; an outline repeats its first point last
  double radius = 0;
  bool solid = false;  ///< an outline, with the solid on its left
  Material material = Material::Rock;
  Heights heights;
  int obstacle = kWall;  ///< its entry among the world's obstacles

  static constexpr int kWall = -1;     ///< the border, or the edge of a floor
  static constexpr int kUnnamed = -2;  ///< put there by a feature of the world

  static Shape circle(Vec2 centre, double radius);
  static Shape wall(std::vector<Vec2> points);
  static Shape box(double length, double width);
  /// The corners may run either way round, and need not be convex.
  static Shape polygon(std::vector<Vec2> corners);

  bool isCircle() const { return points.size() == 1; }
  Box bounds() const;
  /// The distance from the origin to the farthest point.
  double reach() const;
  /// Whether the point is inside the circle, or inside the loop of an outline.
  bool encloses(Vec2 point) const;
  Shape placed(const Pose& pose) const;
};

/// Whether a ray to the right from the point crosses the line an odd number of times.
bool crossesOddly(std::span<const Vec2> line, Vec2 point);

/// Positive for corners that run counter-clockwise.
double signedArea(std::span<const Vec2> corners);

std::vector<Vec2> toVectors(const std::vector<Point>& points);

/// Why the corners make no polygon, and what to do; empty if they make one.
std::string polygonFault(std::vector<Vec2> corners);

}  // namespace pilotage
