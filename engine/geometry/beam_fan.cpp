#include "geometry/beam_fan.h"

#include "base/simd.h"

namespace pilotage {
namespace {

constexpr int kBlock = 16;              // beams in the widest vector register
constexpr float kBearingError = 6e-3F;  // rad, a bound on roughBearing's
constexpr float kTurn = 2 * std::numbers::pi_v<float>;

struct Local {
  float x;
  float y;
};

[[gnu::always_inline]] inline float roughBearing(Local p) {
  const float across = std::abs(p.y);
  const float ahead = std::abs(p.x);
  const float slope = std::min(across, ahead) / (std::max(across, ahead) + 1e-30F);
  float angle = slope * (kTurn / 8 + 0.273F * (1 - slope));
  angle = across > ahead ? kTurn / 4 - angle : angle;
  return std::copysign(p.x < 0 ? kTurn / 2 - angle : angle, p.y);
}

/// One scan in progress, in the sensor's frame.
struct Scan {
  const float* __restrict cosines;
  const float* __restrict sines;
  float* __restrict ranges;
  int blocks;
  float firstAngle;
  float blocksPerRadian;
  float reach;

  /// Calls `meet` with the first beam of each block that may lie between two bearings, counter-clockwise.
  template <class Meet>
  [[gnu::always_inline]] void forBlocks(float from, float to, Meet meet) const {
    float low = from - kBearingError - firstAngle;
    float high = to + kBearingError - firstAngle;
    if (high < low) high += kTurn;
    if (low < 0) {
      low += kTurn;
      high += kTurn;
    }
    for (; high >= 0; low -= kTurn, high -= kTurn) {
      const int last = std::min(blocks - 1, static_cast<int>(high * blocksPerRadian));
      for (int block = static_cast<int>(std::max(low, 0.0F) * blocksPerRadian); block <= last; ++block) {
        meet(block * kBlock);
      }
    }
  }

  /// `b` lies counter-clockwise of `a`.
  [[gnu::always_inline]] void meetEdge(Local a, Local b) const {
    // Edges overlap by a hair, so that rounding cannot let a beam through their shared corner.
    const float slackA = 1e-6F * (std::abs(a.x) + std::abs(a.y));
    const float slackB = 1e-6F * (std::abs(b.x) + std::abs(b.y));
    const auto meet = [&](int first) __attribute__((always_inline)) {
#pragma omp simd
      for (int i = first; i < first + kBlock; ++i) {
        const float sideA = a.x * sines[i] - a.y * cosines[i];
        const float sideB = b.x * sines[i] - b.y * cosines[i];
        const float depthA = a.x * cosines[i] + a.y * sines[i];
        const float depthB = b.x * cosines[i] + b.y * sines[i];
        const float share = std::min(std::max(sideA / std::max(sideA - sideB, 1e-20F), 0.0F), 1.0F);
        const float depth = depthA + share * (depthB - depthA);
        const float hit = std::min(std::min(sideA + slackA, slackB - sideB), depth) >= 0 ? depth : reach;
        ranges[i] = std::min(hit, float{ranges[i]});
      }
    };
    if (blocks == 1) return meet(0);
    forBlocks(roughBearing(a), roughBearing(b), meet);
  }

  [[gnu::always_inline]] void meetCircle(Local centre, float radius) const {
    const auto meet = [&](int first) __attribute__((always_inline)) {
#pragma omp simd
      for (int i = first; i < first + kBlock; ++i) {
        const float side = centre.x * sines[i] - centre.y * cosines[i];
        const float chord = radius * radius - side * side;
        const float depth = centre.x * cosines[i] + centre.y * sines[i] - std::sqrt(std::max(chord, 0.0F));
        const float hit = std::min(chord, depth) >= 0 ? depth : reach;
        ranges[i] = std::min(hit, float{ranges[i]});
      }
    };
    if (blocks == 1) return meet(0);
    const float sine = std::min(1.0F, radius / std::sqrt(centre.x * centre.x + centre.y * centre.y + 1e-30F));
    const float bearing = roughBearing(centre);
    forBlocks(bearing - sine * kTurn / 4, bearing + sine * kTurn / 4, meet);
  }
};

PILOTAGE_VECTORISED void meetPieces(const Scan scan, const Pose& pose, std::span<const Piece> pieces) {
  const Vec2 axis = Vec2::polar(pose.yaw);
  for (const Piece& piece : pieces) {
    const Vec2 origin = pose.position - piece.offset;
    const auto local = [&](Vec2 point) __attribute__((always_inline)) {
      const double x = point.x - origin.x;
      const double y = point.y - origin.y;
      return Local{static_cast<float>(x * axis.x + y * axis.y), static_cast<float>(y * axis.x - x * axis.y)};
    };
    Local a = local(piece.points[0]);
    if (piece.points.size() == 1) scan.meetCircle(a, static_cast<float>(piece.shape->radius));
    for (size_t i = 1; i < piece.points.size(); ++i) {
      const Local b = local(piece.points[i]);
      if (a.x * b.y - a.y * b.x <= 0) {
        scan.meetEdge(b, a);
      } else if (!piece.shape->solid) {  // the far side of a solid is hidden
        scan.meetEdge(a, b);
      }
      a = b;
    }
  }
}

}  // namespace

BeamFan::BeamFan(int beams, double fieldOfView, double reach)
    : beams_(beams),
      reach_(reach),
      fullCircle_(fieldOfView > 2 * kPi - 1e-9),
      step_(fieldOfView / (fullCircle_ ? beams : std::max(1, beams - 1))),
      first_(-step_ * (beams - 1) / 2) {
  for (int beam = 0; beam < beams || beam % kBlock != 0; ++beam) {
    cosines_.push_back(static_cast<float>(std::cos(angle(beam))));
    sines_.push_back(static_cast<float>(std::sin(angle(beam))));
  }
}

void BeamFan::scan(const Pose& pose, std::span<const Piece> pieces, std::vector<float>& ranges) const {
  ranges.assign(cosines_.size(), static_cast<float>(reach_));
  meetPieces({cosines_.data(), sines_.data(), ranges.data(), static_cast<int>(ranges.size()) / kBlock,
              static_cast<float>(first_), static_cast<float>(1 / (step_ * kBlock)), static_cast<float>(reach_)},
             pose, pieces);
  ranges.resize(beams_);
}

}  // namespace pilotage
