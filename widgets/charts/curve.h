#pragma once

#include <QList>
#include <QPointF>
#include <set>
#include <span>
#include <vector>

namespace pilotage {

/// A metric against steps, raw and smoothed. Points come in order of their steps.
class Curve {
 public:
  /// Beyond this, only the extremes of each slice are kept, so that a long run costs no more than a short one.
  static constexpr size_t kMostPoints = 8192;

  void append(double step, double value);
  /// `weight` in [0, 1) is how much of the past an exponential mean keeps at each point.
  void setSmoothing(double weight);
  /// Smoothing forgets all up to this step, after which the values measure something else.
  void breakAfter(double step);

  const std::vector<QPointF>& raw() const { return raw_; }
  const std::vector<QPointF>& smoothed() const { return smoothed_; }

 private:
  void smoothNext();

  std::vector<QPointF> raw_;
  std::vector<QPointF> smoothed_;
  std::set<double> breaks_;
  double weight_ = 0;
  double sum_ = 0;
  double mass_ = 0;
};

/// The points between two steps, and one beyond each, cut down to the lowest and highest of each of `columns`
/// slices, so that no spike is lost.
QList<QPointF> thinToColumns(std::span<const QPointF> points, double from, double to, int columns);

/// The index of the point nearest to a step. There must be one.
size_t nearestPoint(std::span<const QPointF> points, double step);

}  // namespace pilotage
