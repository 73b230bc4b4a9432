#include "widgets/charts/chart.h"

#include <QBoxLayout>
#include <QGraphicsLayout>
#include <QtCharts/QChartView>
#include <QtCharts/QLineSeries>
#include <QtCharts/QValueAxis>

#include "widgets/charts/chart_overlay.h"
#include "widgets/look/theme.h"

namespace pilotage {

/// Qt Charts draws the lines. The grid and the labels are the overlay's, so that all charts line up.
class Chart::View : public QChartView {
 public:
  explicit View(Chart& owner) : owner_(owner), overlay_{owner.title_, owner.lines_, owner.shares_} {
    setRenderHint(QPainter::Antialiasing);
    setFrameShape(QFrame::NoFrame);
    setMouseTracking(true);
    setViewportUpdateMode(FullViewportUpdate);
    chart()->legend()->hide();
    chart()->setBackgroundVisible(false);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMargins({});
    chart()->addAxis(x_, Qt::AlignBottom);
    chart()->addAxis(y_, Qt::AlignLeft);
    x_->hide();
    y_->hide();
    for (size_t i = 0; i < 2 * owner.lines_.size(); ++i) {
      auto* series = series_.emplace_back(new QLineSeries);
      chart()->addSeries(series);
      series->attachAxis(x_);
      series->attachAxis(y_);
    }
  }

  const ChartOverlay& overlay() const { return overlay_; }

  int pointsDrawn() const {
    int count = 0;
    for (const QLineSeries* series : series_) count += series->count();
    return count;
  }

  void refresh(StepSpan span, std::vector<ChartMark> marks) {
    overlay_.span = span;
    overlay_.marks = std::move(marks);
    redraw();
  }

 private:
  void redraw() {
    const size_t count = owner_.lines_.size();
    std::vector<QList<QPointF>> points(2 * count);
    const int columns = std::max(1, static_cast<int>(overlay_.plot.width()));
    for (size_t i = 0; i < count; ++i) {
      const Line& line = owner_.lines_[i];
      points[i] = thinToColumns(line.curve.raw(), overlay_.span.from, overlay_.span.to, columns / 2);
      points[count + i] =
          line.sparse ? points[i]
                      : thinToColumns(line.curve.smoothed(), overlay_.span.from, overlay_.span.to, columns / 4);
      series_[i]->setPen(QPen(withAlpha(theme().seriesColour(i), 0.35), 1));
      series_[count + i]->setPen(QPen(theme().seriesColour(i), 1.8, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
    }
    overlay_.fitValues(std::span(points).first(count));
    x_->setRange(overlay_.span.from, overlay_.span.to);
    y_->setRange(overlay_.low, overlay_.high);
    for (size_t i = 0; i < points.size(); ++i) series_[i]->replace(points[i]);
    viewport()->update();
  }

  void drawBackground(QPainter* painter, const QRectF& rect) override {
    painter->fillRect(rect, theme().panel);
    overlay_.paintBelow(*painter);
  }

  void drawForeground(QPainter* painter, const QRectF& /*rect*/) override { overlay_.paintAbove(*painter); }

  void resizeEvent(QResizeEvent* event) override {
    QChartView::resizeEvent(event);
    overlay_.layOut(size());
    chart()->setPlotArea(overlay_.plot);
    redraw();
  }

  void changeEvent(QEvent* event) override {
    QChartView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) redraw();
  }

  void wheelEvent(QWheelEvent* event) override {
    if (!overlay_.plot.contains(event->position())) return event->ignore();
    const double anchor = overlay_.stepAt(event->position().x());
    const double factor = std::pow(0.998, event->angleDelta().y());
    Q_EMIT owner_.spanRequested(
        {std::lerp(anchor, overlay_.span.from, factor), std::lerp(anchor, overlay_.span.to, factor)});
  }

  void mousePressEvent(QMouseEvent* event) override { grabbedStep_ = overlay_.stepAt(event->position().x()); }

  void mouseMoveEvent(QMouseEvent* event) override {
    const double step = overlay_.stepAt(event->position().x());
    overlay_.hoverX =
        overlay_.plot.contains(event->position()) ? std::optional(event->position().x()) : std::nullopt;
    if (event->buttons().testFlag(Qt::LeftButton)) {
      Q_EMIT owner_.spanRequested(
          {overlay_.span.from + grabbedStep_ - step, overlay_.span.to + grabbedStep_ - step});
    }
    viewport()->update();
  }

  void mouseDoubleClickEvent(QMouseEvent* /*event*/) override { Q_EMIT owner_.wholeSpanRequested(); }

  void leaveEvent(QEvent* /*event*/) override {
    overlay_.hoverX.reset();
    viewport()->update();
  }

  Chart& owner_;
  ChartOverlay overlay_;
  QValueAxis* x_ = new QValueAxis;
  QValueAxis* y_ = new QValueAxis;
  std::vector<QLineSeries*> series_;  // every line raw, then every line smoothed
  double grabbedStep_ = 0;
};

Chart::Chart(const QString& title, std::vector<Line> lines, bool shares, QWidget* parent)
    : QWidget(parent), title_(title), lines_(std::move(lines)), shares_(shares), view_(new View(*this)) {
  setMinimumHeight(128);
  view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(view_);
}

void Chart::refresh(StepSpan span, std::vector<ChartMark> marks) {
  view_->refresh(span, std::move(marks));
}

int Chart::pointsDrawn() const {
  return view_->pointsDrawn();
}

QStringList Chart::readout() const {
  return view_->overlay().readout();
}

}  // namespace pilotage
