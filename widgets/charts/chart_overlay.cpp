#include "widgets/charts/chart_overlay.h"

#include "widgets/look/scales.h"
#include "widgets/look/text.h"
#include "widgets/look/theme.h"

namespace pilotage {
namespace {

constexpr double kLegendLine = 18;
constexpr size_t kLegendEntriesInALine = 3;

void paintDot(QPainter& painter, QPointF centre, const QColor& colour, double radius) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawEllipse(centre, radius, radius);
}

void paintLegend(QPainter& painter, const ChartOverlay& chart) {
  painter.setFont(uiFont(11));
  const bool ownLines = chart.lines.size() > 2;
  double right = chart.plot.right();
  for (size_t i = chart.lines.size(); i-- > 0;) {
    const Chart::Line& line = chart.lines[i];
    const auto& points = line.sparse ? line.curve.raw() : line.curve.smoothed();
    const double room = chart.plot.width() / kLegendEntriesInALine;
    const QString value = points.empty() ? "" : "  " + chart.format(points.back().y());
    const QString text =
        painter.fontMetrics().elidedText(line.label, Qt::ElideRight, static_cast<int>(room) - 52) + value;
    right -= painter.fontMetrics().horizontalAdvance(text);
    const size_t row = i / kLegendEntriesInALine + 1;
    const QPointF start =
        ownLines ? QPointF(chart.plot.left() + 10 + room * static_cast<double>(i % kLegendEntriesInALine),
                           17 + kLegendLine * static_cast<double>(row))
                 : QPointF(right, 17);
    paintDot(painter, start + QPointF(-7, -4), theme().seriesColour(i), 3);
    painter.setPen(theme().muted);
    painter.drawText(start, text);
    right -= 22;
  }
}

void paintMarks(QPainter& painter, const ChartOverlay& chart) {
  double labelled = -1e9;
  for (const ChartMark& mark : chart.marks) {
    const double x = std::round(chart.pixelOf({mark.step, 0}).x()) + 0.5;
    if (x < chart.plot.left() || x > chart.plot.right()) continue;
    painter.setPen(mark.byHand ? QPen(theme().series[3], 1) : QPen(theme().faint, 1, Qt::DashLine));
    painter.drawLine(QLineF(x, chart.plot.top(), x, chart.plot.bottom()));
    const double half = painter.fontMetrics().horizontalAdvance(mark.label) / 2.0 + 1;
    if (x - half < labelled) continue;
    labelled = x + half;
    painter.setPen(theme().muted);
    painter.drawText(QRectF(x - 20, chart.plot.top() - 13, 40, 12), Qt::AlignCenter, mark.label);
  }
}

void paintReadout(QPainter& painter, const ChartOverlay& chart) {
  const QStringList readout = chart.readout();
  if (readout.isEmpty()) return;
  const double x = *chart.hoverX;
  painter.setPen(QPen(theme().muted, 1));
  painter.drawLine(QLineF(x, chart.plot.top(), x, chart.plot.bottom()));
  for (size_t i = 0; i < chart.lines.size(); ++i) {
    const auto& points = chart.lines[i].curve.raw();
    if (!points.empty())
      paintDot(painter, chart.pixelOf(points[nearestPoint(points, chart.stepAt(x))]), theme().seriesColour(i), 3.5);
  }
  painter.setFont(uiFont(11));
  QRectF box({}, painter.fontMetrics().size(0, readout.join('\n')) + QSize(17, 10));
  box.moveTopLeft({x > chart.plot.center().x() ? x - 10 - box.width() : x + 10,
                   std::max(2.0, chart.plot.center().y() - box.height() / 2)});
  painter.setPen(Qt::NoPen);
  painter.setBrush(withAlpha(theme().text, 0.92));
  painter.drawRoundedRect(box, 5, 5);
  painter.setPen(theme().panel);
  painter.drawText(box.adjusted(8, 5, 0, 0), readout.join('\n'));
}

}  // namespace

void ChartOverlay::layOut(QSize size) {
  const size_t legendLines =
      lines.size() > 2 ? (lines.size() + kLegendEntriesInALine - 1) / kLegendEntriesInALine : 0;
  const double top = 37 + kLegendLine * static_cast<double>(legendLines);
  plot = QRectF(48, top, std::max(size.width() - 64, 1), std::max(size.height() - top - 21, 1.0));
}

void ChartOverlay::fitValues(std::span<const QList<QPointF>> drawn) {
  low = shares ? 0 : qInf();
  high = shares ? 1 : -qInf();
  for (const QList<QPointF>& points : drawn) {
    for (const QPointF point : points) {
      low = std::min(low, point.y());
      high = std::max(high, point.y());
    }
  }
  if (low > high) {
    low = 0;
    high = 1;
  }
  const double margin =
      high - low > 1e-6 * std::abs(high) ? (high - low) * 0.04 : std::max(std::abs(high) * 0.1, 0.1);
  low -= margin;
  high += margin;
}

QPointF ChartOverlay::pixelOf(QPointF point) const {
  return {plot.left() + (point.x() - span.from) / (span.to - span.from) * plot.width(),
          plot.bottom() - (point.y() - low) / (high - low) * plot.height()};
}

QString ChartOverlay::format(double value) const {
  return shares ? percent(value) : shortNumber(value);
}

QStringList ChartOverlay::readout() const {
  QStringList text;
  for (const Chart::Line& line : lines) {
    const auto& points = line.curve.raw();
    if (!hoverX || points.empty()) continue;
    const QPointF point = points[nearestPoint(points, stepAt(*hoverX))];
    text.append(QObject::tr("%1: %2 at step %3").arg(line.label, format(point.y()), shortNumber(point.x())));
  }
  return text;
}

void ChartOverlay::paintBelow(QPainter& painter) const {
  painter.setFont(uiFont(12, QFont::DemiBold));
  painter.setPen(theme().text);
  painter.drawText(QPointF(8, 17), title);
  paintLegend(painter, *this);
  painter.setFont(uiFont(10));
  painter.setPen(theme().muted);
  const bool empty = std::ranges::all_of(lines, [](const Chart::Line& line) { return line.curve.raw().empty(); });
  forEachTick(low, high, std::max(3.0, plot.height() / 24), [&](double value) {
    const double y = std::round(pixelOf({0, value}).y());
    painter.fillRect(QRectF(plot.left(), y, plot.width(), 1), withAlpha(theme().border, 0.7));
    if (shares || !empty)
      painter.drawText(QRectF(0, y - 8, plot.left() - 6, 16), Qt::AlignRight | Qt::AlignVCenter, format(value));
  });
  forEachTick(span.from, span.to, plot.width() / 56, [&](double step) {
    painter.drawText(QRectF(pixelOf({step, 0}).x() - 30, plot.bottom() + 3, 60, 14), Qt::AlignCenter,
                     shortNumber(step));
  });
  paintMarks(painter, *this);
}

void ChartOverlay::paintAbove(QPainter& painter) const {
  for (size_t i = 0; i < lines.size(); ++i) {
    if (!lines[i].sparse) continue;
    const QList<QPointF> points =
        thinToColumns(lines[i].curve.raw(), span.from, span.to, static_cast<int>(plot.width()) / 8);
    for (const QPointF point : points) {
      if (point.x() >= span.from && point.x() <= span.to)
        paintDot(painter, pixelOf(point), theme().seriesColour(i), 2.6);
    }
  }
  paintReadout(painter, *this);
}

}  // namespace pilotage
