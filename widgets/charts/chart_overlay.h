#pragma once

#include <QPainter>

#include "widgets/charts/chart.h"

namespace pilotage {

/// All of a chart but its lines: title, legend, grid, ticks, marks, and the values under the mouse.
struct ChartOverlay {
  void layOut(QSize size);
  /// Sets `low` and `high` to hold the points.
  void fitValues(std::span<const QList<QPointF>> drawn);

  void paintBelow(QPainter& painter) const;
  void paintAbove(QPainter& painter) const;

  double stepAt(double x) const { return std::lerp(span.from, span.to, (x - plot.left()) / plot.width()); }
  QPointF pixelOf(QPointF point) const;
  QString format(double value) const;
  QStringList readout() const;

  const QString& title;
  const std::vector<Chart::Line>& lines;
  bool shares;
  QRectF plot{0, 0, 1, 1};
  StepSpan span;
  double low = 0;
  double high = 1;
  std::vector<ChartMark> marks;
  std::optional<double> hoverX;
};

}  // namespace pilotage
