#include "world/passage.h"

#include "base/simd.h"

namespace pilotage {
namespace {

constexpr double kSamplesPerWidth = 10;
constexpr double kMargin = 1.02;  // covers what can hide between two samples
constexpr double kMostSamplesOnASide = 200;

/// Points round an obstacle, relative to its first point, with each one's distance to the nearest other thing.
struct Ring {
  void add(Vec2 point) {
    x.push_back(static_cast<float>(point.x));
    y.push_back(static_cast<float>(point.y));
  }

  void addArc(Vec2 centre, Vec2 radius, double angle, double spacing) {
    const int count =
        static_cast<int>(std::clamp(std::ceil(angle * radius.length() / spacing), 1.0, kMostSamplesOnASide));
    const Vec2 turn = Vec2::polar(angle / count);
    for (int i = 0; i < count; ++i, radius = radius.turnedBy(turn)) add(centre + radius);
  }

  void surround(const Shape& shape, double distance, double spacing) {
    x.clear();
    y.clear();
    if (shape.isCircle()) addArc({}, {shape.radius + distance, 0}, 2 * kPi, spacing);
    const size_t corners = shape.points.size() - 1;
    for (size_t i = 0; i < corners; ++i) {
      const Vec2 from = shape.points[i] - shape.points[0];
      const Vec2 edge = shape.points[i + 1] - shape.points[i];
      const Vec2 next = shape.points[(i + 1) % corners + 1] - shape.points[i + 1];
      const Vec2 outward = edge.left() * (-distance / edge.length());
      const int count = static_cast<int>(std::min(std::ceil(edge.length() / spacing), kMostSamplesOnASide));
      for (int k = 0; k < count; ++k) add(from + outward + edge * (static_cast<double>(k) / count));
      addArc(from + edge, outward, next.seenAlong(edge).angle(), spacing);
    }
    clearance.assign(x.size(), 1e30F);
  }

  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> clearance;
};

PILOTAGE_VECTORISED void measureAgainst(Ring& ring, Vec2 from, Vec2 to, float radius) {
  const auto ax = static_cast<float>(from.x);
  const auto ay = static_cast<float>(from.y);
  const auto dx = static_cast<float>(to.x - from.x);
  const auto dy = static_cast<float>(to.y - from.y);
  const float inverse = 1 / (dx * dx + dy * dy + 1e-20F);
  const float* __restrict x = ring.x.data();
  const float* __restrict y = ring.y.data();
  float* __restrict clearance = ring.clearance.data();
  const size_t count = ring.x.size();
#pragma omp simd
  for (size_t i = 0; i < count; ++i) {
    const float share = std::min(std::max(((x[i] - ax) * dx + (y[i] - ay) * dy) * inverse, 0.0F), 1.0F);
    const float gapX = ax + share * dx - x[i];
    const float gapY = ay + share * dy - y[i];
    clearance[i] = std::min(float{clearance[i]}, std::sqrt(gapX * gapX + gapY * gapY) - radius);
  }
}

}  // namespace

bool leavesPassage(const Episode& episode, const Shape& obstacle, double width) {
  thread_local Ring ring;
  thread_local std::vector<Piece> pieces;
  const Vec2 origin = obstacle.points[0];
  const Box near = obstacle.bounds().grown(width * kMargin);
  ring.surround(obstacle, width / 2, width / kSamplesPerWidth);
  pieces.clear();
  episode.collectStill(near, pieces);
  for (const Piece& piece : pieces) {
    const size_t last = piece.points.size() - 1;
    for (size_t i = 0; i == 0 || i < last; ++i) {
      const Vec2 a = piece.points[i];
      const Vec2 b = piece.points[std::min(i + 1, last)];
      if (last > 0 && !Box{a, a}.including(b).overlaps(near)) continue;
      measureAgainst(ring, a - origin, b - origin, static_cast<float>(piece.shape->radius));
    }
  }

  const auto roomy = [&](size_t i) { return ring.clearance[i % ring.x.size()] >= width / 2 * kMargin; };
  int stretches = 0;
  for (size_t i = 0; i < ring.x.size(); ++i) {
    if (!roomy(i) || roomy(i + 1)) continue;
    const Vec2 end = origin + Vec2{ring.x[i], ring.y[i]};
    stretches += episode.terrain->open(end) && !episode.scattered.covers(end) ? 1 : 0;
  }
  return stretches == 1 || std::ranges::min(ring.clearance) >= width / 2 * kMargin;
}

}  // namespace pilotage
