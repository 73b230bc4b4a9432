#include "geometry/polyline.h"

namespace pilotage {

Polyline::Polyline(const std::vector<Vec2>& corners, double bend) {
  constexpr double kTurnPerSegment = 0.2;  // rad
  append(corners.front());
  for (size_t i = 1; i + 1 < corners.size(); ++i) {
    const Vec2 back = corners[i - 1] - corners[i];
    const Vec2 on = corners[i + 1] - corners[i];
    const double cut = std::min({bend, back.length() / 2, on.length() / 2});
    const double turn = std::abs(std::atan2(back.cross(on), -back.dot(on)));
    if (cut == 0 || turn < 1e-6) {
      append(corners[i]);
      continue;
    }
    const int segments = static_cast<int>(std::ceil(std::max(turn / kTurnPerSegment, std::sqrt(cut * turn))));
    for (int k = 0; k <= segments; ++k) {
      const double t = static_cast<double>(k) / segments;
      append(corners[i] + back * (cut / back.length() * (1 - t) * (1 - t)) + on * (cut / on.length() * t * t));
    }
  }
  append(corners.back());
}

void Polyline::append(Vec2 point) {
  const Vec2 step = points_.empty() ? Vec2{} : point - points_.back();
  if (!points_.empty() && step.length() < 1e-9) return;
  if (!points_.empty()) yaws_.push_back(step.angle());
  distances_.push_back(points_.empty() ? 0 : distances_.back() + step.length());
  points_.push_back(point);
}

size_t Polyline::segmentAt(double distance) const {
  return std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance) - distances_.begin() - 1;
}

Pose Polyline::at(double distance) const {
  const size_t i = segmentAt(distance);
  const double share = (distance - distances_[i]) / (distances_[i + 1] - distances_[i]);
  return {points_[i] + (points_[i + 1] - points_[i]) * share, yaws_[i]};
}

double Polyline::nearest(Vec2 point, double from, double to) const {
  double best = from;
  double least = kInfinity;
  for (size_t i = segmentAt(from), last = segmentAt(to); i <= last; ++i) {
    const Vec2 foot = nearestOnSegment(point, points_[i], points_[i + 1]);
    if (const double gap = (foot - point).dot(foot - point); gap < least) {
      least = gap;
      best = distances_[i] + (foot - points_[i]).length();
    }
  }
  return best;
}

}  // namespace pilotage
