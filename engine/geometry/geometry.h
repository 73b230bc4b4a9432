#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace pilotage {

constexpr double kPi = std::numbers::pi;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Metres; x right, y up. Double precision keeps slow motion exact far from the origin.
struct Vec2 {
  double x = 0;
  double y = 0;

  static Vec2 polar(double angle, double length = 1) {
    return {length * std::cos(angle), length * std::sin(angle)};
  }

  Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
  Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
  Vec2 operator*(double factor) const { return {x * factor, y * factor}; }
  bool operator==(const Vec2&) const = default;

  double dot(Vec2 other) const { return x * other.x + y * other.y; }
  double cross(Vec2 other) const { return x * other.y - y * other.x; }
  double length() const { return std::sqrt(dot(*this)); }
  double angle() const { return std::atan2(y, x); }
  Vec2 left() const { return {-y, x}; }
  /// Turned by the angle of the unit vector `axis`.
  Vec2 turnedBy(Vec2 axis) const { return {axis.x * x - axis.y * y, axis.y * x + axis.x * y}; }
  /// In the frame whose x axis is the unit vector `axis`.
  Vec2 seenAlong(Vec2 axis) const { return {dot(axis), axis.cross(*this)}; }
};

struct Pose {
  Vec2 position;
  double yaw = 0;  ///< radians, counter-clockwise from x

  Vec2 toWorld(Vec2 local) const { return position + local.turnedBy(Vec2::polar(yaw)); }
  Vec2 toLocal(Vec2 world) const { return (world - position).seenAlong(Vec2::polar(yaw)); }
};

/// Axis-aligned; empty by default.
struct Box {
  Vec2 low{kInfinity, kInfinity};
  Vec2 high{-kInfinity, -kInfinity};

  static Box around(Vec2 centre, double reach) { return Box{centre, centre}.grown(reach); }

  Vec2 size() const { return high - low; }
  Vec2 centre() const { return (low + high) * 0.5; }
  Box grown(double margin) const { return {low - Vec2{margin, margin}, high + Vec2{margin, margin}}; }
  Box shifted(Vec2 offset) const { return {low + offset, high + offset}; }
  Box including(Vec2 p) const {
    return {{std::min(low.x, p.x), std::min(low.y, p.y)}, {std::max(high.x, p.x), std::max(high.y, p.y)}};
  }
  bool overlaps(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
  }
  bool contains(Vec2 p) const { return overlaps({p, p}); }
};

/// Into [-pi, pi].
inline double wrapAngle(double angle) {
  return std::abs(angle) <= kPi ? angle : angle - 2 * kPi * std::round(angle / (2 * kPi));
}

inline Vec2 nearestOnSegment(Vec2 point, Vec2 a, Vec2 b) {
  const Vec2 along = b - a;
  const double squared = along.dot(along);
  return squared == 0 ? a : a + along * std::clamp((point - a).dot(along) / squared, 0.0, 1.0);
}

inline double distanceToSegment(Vec2 point, Vec2 a, Vec2 b) {
  return (nearestOnSegment(point, a, b) - point).length();
}

}  // namespace pilotage
