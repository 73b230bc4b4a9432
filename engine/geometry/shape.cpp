#include "geometry/shape.h"

#include <fmt/format.h>

namespace pilotage {
namespace {

constexpr size_t kMaxCorners = 5000;

bool segmentsMeet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return Box{a, a}.including(b).overlaps(Box{c, c}.including(d)) &&
         (b - a).cross(c - a) * (b - a).cross(d - a) <= 0 && (d - c).cross(a - c) * (d - c).cross(b - c) <= 0;
}

/// People close a polygon by repeating its first corner, and click twice on a corner.
void dropRepeats(std::vector<Vec2>& corners) {
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
}

}  // namespace

Shape Shape::circle(Vec2 centre, double radius) {
  return {.points = {centre}, .radius = radius};
}

Shape Shape::wall(std::vector<Vec2> points) {
  return {.points = std::move(points), .material = Material::Wall};
}

Shape Shape::box(double length, double width) {
  const double x = length / 2;
  const double y = width / 2;
  return polygon({{x, -y}, {x, y}, {-x, y}, {-x, -y}});
}

Shape Shape::polygon(std::vector<Vec2> corners) {
  dropRepeats(corners);
  if (signedArea(corners) < 0) std::ranges::reverse(corners);
  corners.push_back(corners.front());
  return {.points = std::move(corners), .solid = true};
}

Box Shape::bounds() const {
  Box box;
  for (const Vec2 point : points) box = box.including(point);
  return box.grown(radius);
}

double Shape::reach() const {
  double farthest = 0;
  for (const Vec2 point : points) farthest = std::max(farthest, point.length());
  return farthest + radius;
}

bool Shape::encloses(Vec2 point) const {
  if (isCircle()) return (point - points[0]).length() < radius;
  return solid && crossesOddly(points, point);
}

bool crossesOddly(std::span<const Vec2> line, Vec2 point) {
  bool odd = false;
  for (size_t i = 1; i < line.size(); ++i) {
    const Vec2 a = line[i - 1] - point;
    const Vec2 b = line[i] - point;
    if ((a.y > 0) != (b.y > 0) && (a.cross(b) > 0) == (b.y > 0)) odd = !odd;
  }
  return odd;
}

Shape Shape::placed(const Pose& pose) const {
  Shape moved = *this;
  const Vec2 axis = Vec2::polar(pose.yaw);
  for (Vec2& point : moved.points) point = pose.position + point.turnedBy(axis);
  return moved;
}

double signedArea(std::span<const Vec2> corners) {
  double twice = 0;
  for (size_t i = 2; i < corners.size(); ++i) twice += (corners[i - 1] - corners[0]).cross(corners[i] - corners[0]);
  return twice / 2;
}

std::vector<Vec2> toVectors(const std::vector<Point>& points) {
  std::vector<Vec2> vectors;
  vectors.reserve(points.size());
  for (const auto& [x, y] : points) vectors.push_back({x, y});
  return vectors;
}

std::string polygonFault(std::vector<Vec2> corners) {
  dropRepeats(corners);
  const size_t count = corners.size();
  if (count < 3) return "the polygon is degenerate: give it at least three different corners";
  if (count > kMaxCorners) return fmt::format("more corners than the limit of {}; split the polygon", kMaxCorners);
  const Vec2 axis = corners[1] - corners[0];
  if (std::ranges::all_of(corners, [&](Vec2 p) { return std::abs(axis.cross(p - corners[0])) < 1e-6; })) {
    return "the polygon is degenerate: its corners lie on one line; move one off it, or use 'type: wall'";
  }
  for (size_t i = 0; i < count; ++i) {
    for (size_t j = i + 2; j < count - (i == 0 ? 1 : 0); ++j) {
      if (segmentsMeet(corners[i], corners[i + 1], corners[j], corners[(j + 1) % count])) {
        return fmt::format(
            "the polygon crosses itself: the edges after corners {} and {} meet; list the corners in "
            "order around the outline",
            i + 1, j + 1);
      }
    }
  }
  return {};
}

}  // namespace pilotage
