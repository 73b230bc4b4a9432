#pragma once

#include <vector>

#include "geometry/geometry.h"

namespace pilotage {

/// A line through points, measured along its length.
class Polyline {
 public:
  Polyline() = default;
  /// Needs two different points. Each corner becomes a curve that starts up to `bend` metres before it.
  explicit Polyline(const std::vector<Vec2>& corners, double bend = 0);

  const std::vector<Vec2>& points() const { return points_; }
  double length() const { return distances_.back(); }
  /// The point that far along, facing onward. Past either end the line goes straight on.
  Pose at(double distance) const;
  /// How far along the point nearest to `point` lies, looking only between two distances.
  double nearest(Vec2 point, double from, double to) const;

 private:
  void append(Vec2 point);
  size_t segmentAt(double distance) const;

  std::vector<Vec2> points_;
  std::vector<double> distances_;
  std::vector<double> yaws_;  // of each segment
};

}  // namespace pilotage
