#include "geometry/sweep.h"

#include <box2d/b2_distance.h>
#include <box2d/b2_time_of_impact.h>

#include <array>

namespace pilotage {
namespace {

// Box2D reports a touch three slops inside the sum of the radii. With this added, it does one slop outside.
constexpr float kSkin = 4 * b2_linearSlop;

b2Vec2 toBox2d(Vec2 vector) {
  return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

/// Convex points as Box2D's distance queries take them. Floats are exact enough only near the origin.
class Proxy {
 public:
  Proxy(std::span<const Vec2> points, double radius, Vec2 origin) {
    const size_t count = std::min(points.size(), vertices_.size());
    for (size_t i = 0; i < count; ++i) vertices_[i] = toBox2d(points[i] - origin);
    proxy_.Set(vertices_.data(), static_cast<int32>(count), static_cast<float>(radius));
  }
  Proxy(const Shape& convex, Vec2 origin)
      : Proxy(std::span(convex.points).first(convex.points.size() - (convex.solid ? 1 : 0)), convex.radius,
              origin) {}
  Proxy(const Proxy&) = delete;

  const b2DistanceProxy& get() const { return proxy_; }

 private:
  std::array<b2Vec2, b2_maxPolygonVertices> vertices_;
  b2DistanceProxy proxy_;
};

/// The least that `measure` gives for any edge of the piece, or for its circle.
template <class Measure>
double leastOverParts(const Piece& piece, Measure measure) {
  if (piece.points.size() == 1) return measure(piece.points);
  double least = kInfinity;
  for (size_t i = 0; i + 1 < piece.points.size(); ++i) least = std::min(least, measure(piece.points.subspan(i, 2)));
  return least;
}

double gapFrom(const Proxy& near, Vec2 origin, const Piece& piece) {
  return leastOverParts(piece, [&](std::span<const Vec2> part) {
    const Proxy other(part, piece.shape->radius, origin - piece.offset);
    b2DistanceInput input{near.get(), other.get(), {}, {}, true};
    input.transformA.SetIdentity();
    input.transformB.SetIdentity();
    b2SimplexCache cache{};
    b2DistanceOutput output{};
    b2Distance(&output, &cache, &input);
    return static_cast<double>(output.distance);
  });
}

b2Sweep toBox2d(const Pose& from, const Pose& to, Vec2 origin) {
  return {{0, 0},
          toBox2d(from.position - origin),
          toBox2d(to.position - origin),
          static_cast<float>(from.yaw),
          static_cast<float>(to.yaw),
          0};
}

double timeOfImpact(const BodySweep& sweep, const Proxy& other, const b2Sweep& otherSweep) {
  const Proxy body(sweep.body, {});
  b2TOIInput input{body.get(), other.get(), toBox2d(sweep.from, sweep.to, sweep.from.position), otherSweep, 1};
  input.proxyA.m_radius += kSkin;
  b2TOIOutput output{};
  b2TimeOfImpact(&output, &input);
  return output.state == b2TOIOutput::e_separated ? kInfinity : output.t;
}

}  // namespace

double gapBetween(const Shape& convex, const Piece& piece) {
  return gapFrom(Proxy(convex, convex.points[0]), convex.points[0], piece);
}

double gapBetweenOutlines(const Shape& shape, const Piece& piece) {
  return leastOverParts(Piece::whole(shape), [&](std::span<const Vec2> part) {
    return gapFrom(Proxy(part, shape.radius, part[0]), part[0], piece);
  });
}

double firstTouch(const BodySweep& sweep, const Piece& piece, Vec2 shift) {
  const Vec2 halfway = (sweep.to.position - sweep.from.position - shift) * 0.5;
  const Vec2 middle = sweep.from.position + halfway - piece.offset;
  const double inReach = sweep.reach + halfway.length() + piece.shape->radius + 2 * kContactGap;
  return leastOverParts(piece, [&](std::span<const Vec2> part) {
    if (distanceToSegment(middle, part.front(), part.back()) > inReach) return kInfinity;
    return timeOfImpact(sweep, Proxy(part, piece.shape->radius, sweep.from.position - piece.offset),
                        toBox2d({}, {shift, 0}, {}));
  });
}

double firstTouch(const BodySweep& sweep, const BodySweep& other) {
  const double nearest =
      distanceToSegment({}, other.from.position - sweep.from.position, other.to.position - sweep.to.position);
  if (nearest > sweep.reach + other.reach + 2 * kContactGap) return kInfinity;
  return timeOfImpact(sweep, Proxy(other.body, {}), toBox2d(other.from, other.to, sweep.from.position));
}

}  // namespace pilotage
