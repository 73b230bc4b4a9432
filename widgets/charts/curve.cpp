#include "widgets/charts/curve.h"

#include <algorithm>
#include <cmath>

namespace pilotage {

void Curve::append(double step, double value) {
  raw_.emplace_back(step, value);
  if (raw_.size() < kMostPoints) return smoothNext();
  const QList<QPointF> kept = thinToColumns(raw_, raw_.front().x(), step + 1, kMostPoints / 4);
  raw_.assign(kept.begin(), kept.end());
  setSmoothing(weight_);
}

void Curve::setSmoothing(double weight) {
  weight_ = weight;
  sum_ = mass_ = 0;
  smoothed_.clear();
  while (smoothed_.size() < raw_.size()) smoothNext();
}

void Curve::breakAfter(double step) {
  if (breaks_.insert(step).second && !raw_.empty() && raw_.back().x() > step) setSmoothing(weight_);
}

void Curve::smoothNext() {
  const QPointF point = raw_[smoothed_.size()];
  if (!smoothed_.empty() && breaks_.lower_bound(smoothed_.back().x()) != breaks_.lower_bound(point.x()))
    sum_ = mass_ = 0;
  sum_ = weight_ * sum_ + point.y();
  mass_ = weight_ * mass_ + 1;
  smoothed_.emplace_back(point.x(), sum_ / mass_);
}

QList<QPointF> thinToColumns(std::span<const QPointF> points, double from, double to, int columns) {
  auto first = std::ranges::lower_bound(points, from, {}, &QPointF::x);
  auto end = std::ranges::upper_bound(points, to, {}, &QPointF::x);
  if (first != points.begin()) --first;
  if (end != points.end()) ++end;
  const auto columnOf = [&](QPointF point) { return std::floor((point.x() - from) / (to - from) * columns); };
  QList<QPointF> kept;
  while (first < end) {
    const auto next =
        std::find_if(first, end, [&, own = columnOf(*first)](QPointF p) { return columnOf(p) != own; });
    const auto [lowest, highest] = std::ranges::minmax_element(first, next, {}, &QPointF::y);
    kept.append(*std::min(lowest, highest));
    if (lowest != highest) kept.append(*std::max(lowest, highest));
    first = next;
  }
  return kept;
}

size_t nearestPoint(std::span<const QPointF> points, double step) {
  const size_t after = std::ranges::lower_bound(points, step, {}, &QPointF::x) - points.begin();
  if (after == 0) return 0;
  return after == points.size() || step - points[after - 1].x() < points[after].x() - step ? after - 1 : after;
}

}  // namespace pilotage
