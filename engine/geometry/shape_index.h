#pragma once

#include <memory>
#include <span>
#include <vector>

#include "geometry/shape.h"

class b2DynamicTree;

namespace pilotage {

/// A few consecutive edges of a shape, or a circle, as a query returns them.
struct Piece {
  const Shape* shape = nullptr;
  std::span<const Vec2> points;
  Vec2 offset;  ///< added to every point

  static Piece whole(const Shape& shape, Vec2 offset = {}) { return {&shape, shape.points, offset}; }
  /// To the nearest edge; negative inside a circle.
  double distanceTo(Vec2 point) const { return (nearestOnLine(point) - point).length() - shape->radius; }
  Vec2 nearestTo(Vec2 point) const;
  /// On the edges, or a circle's centre.
  Vec2 nearestOnLine(Vec2 point) const;

  /// Calls `visit` for each meeting with the line through `origin` along `way`, with its distance in units of
  /// `way`.
  template <class Visit>
  void forEachCrossing(Vec2 origin, Vec2 way, Visit visit) const {
    const Vec2 from = origin - offset;
    if (points.size() == 1) {
      const Vec2 centre = points[0] - from;
      const double squared = way.dot(way);
      const double chord = shape->radius * shape->radius * squared - way.cross(centre) * way.cross(centre);
      if (chord < 0) return;
      for (const double side : {-1, 1}) visit((centre.dot(way) + side * std::sqrt(chord)) / squared);
    }
    for (size_t i = 1; i < points.size(); ++i) {
      const Vec2 a = points[i - 1] - from;
      const Vec2 b = points[i] - from;
      if ((way.cross(a) > 0) != (way.cross(b) > 0)) visit(a.cross(b) / way.cross(b - a));
    }
  }
};

inline void keepAtHeights(std::vector<Piece>& pieces, const Heights& heights) {
  std::erase_if(pieces, [&](const Piece& piece) { return !piece.shape->heights.overlaps(heights); });
}

/// Shapes that do not move, indexed so that a query costs what is near, not what exists. Queries are thread-safe.
class ShapeIndex {
 public:
  ShapeIndex();
  ShapeIndex(ShapeIndex&&) noexcept;
  ShapeIndex& operator=(ShapeIndex&&) noexcept;
  ~ShapeIndex();

  void add(Shape shape);
  const std::vector<Shape>& shapes() const { return shapes_; }
  /// Appends the pieces whose bounds overlap `region`. They are valid until the next `add`.
  void collect(const Box& region, std::vector<Piece>& pieces) const;
  /// Whether the point lies inside any circle or outline.
  bool covers(Vec2 point) const;
  /// Whether an odd number of the outlines enclose the point. All shapes must be outlines.
  bool insideOddNumber(Vec2 point) const;

 private:
  struct Leaf {
    Box bounds;
    int shape = 0;
    int first = 0;
    int count = 0;
  };

  void plant(size_t leaf);
  template <class Visit>
  void forEachNear(const Box& region, Visit visit) const;

  std::vector<Shape> shapes_;
  std::vector<Leaf> leaves_;
  std::unique_ptr<b2DynamicTree> tree_;  // absent while a plain scan is quicker
  double widest_ = 0;
  double right_ = -kInfinity;
};

}  // namespace pilotage
