#include "widgets/compare/figure.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "widgets/look/scales.h"
#include "widgets/look/text.h"

namespace pilotage {
namespace {

constexpr QSize kPrintedSize(760, 440);
constexpr double kKeyLine = 19;

QString figureText(const char* source, int count = -1) {
  return QCoreApplication::translate("Figure", source, nullptr, count);
}

class FigurePainter {
 public:
  FigurePainter(const Figure& figure, QPainter& painter, const Theme& colours)
      : figure_(figure),
        painter_(painter),
        colours_(colours),
        shares_(figure.metric.ends_with("success_rate") || figure.metric.starts_with("outcome/")) {
    fitAxes();
  }

  void paint(const QRectF& area, std::optional<double> hoverX) {
    const size_t columns = figure_.bands.size() > 8 ? 3 : figure_.bands.size() > 1 ? 2 : 1;
    const size_t lines =
        std::min((figure_.bands.size() + columns - 1) / columns, static_cast<size_t>(area.height() / 3 / kKeyLine));
    plot_ = area.adjusted(58, 40, -24, -54 - kKeyLine * static_cast<double>(lines));
    paintAxes(area);
    for (size_t i = 0; i < figure_.bands.size(); ++i) paintBand(i);
    for (size_t i = 0; i < figure_.bands.size(); ++i) paintCurve(i);
    if (hoverX && *hoverX >= plot_.left() && *hoverX <= plot_.right()) {
      hovered_ = right_ * (*hoverX - plot_.left()) / plot_.width();
      painter_.setPen(colours_.faint);
      painter_.drawLine(QLineF(*hoverX, plot_.top(), *hoverX, plot_.bottom()));
    }
    const double width = plot_.width() / static_cast<double>(columns);
    for (size_t i = 0; i < std::min(figure_.bands.size(), lines * columns); ++i) {
      const size_t line = i / columns;
      paintKey(i, {plot_.left() + width * static_cast<double>(i % columns),
                   plot_.bottom() + 46 + kKeyLine * static_cast<double>(line), width - 12, kKeyLine});
    }
  }

 private:
  void fitAxes() {
    for (const Band& band : figure_.bands) {
      for (const Band::Point& point : band.points) {
        right_ = std::max(right_, point.x);
        low_ = std::min(low_, point.spread.low);
        high_ = std::max(high_, point.spread.high);
      }
    }
    if (low_ > high_) low_ = 0, high_ = 1;
    const double step = roundStep(std::max({high_ - low_, 1e-3 * std::abs(high_), shares_ ? 0.05 : 1e-9}) / 6);
    high_ = std::ceil(high_ / step - 1e-9) * step;
    low_ = std::floor(low_ / step + 1e-9) * step;
    if (high_ <= low_) (low_ > 0 ? low_ : high_) += low_ > 0 ? -step : step;
  }

  QPointF pixelOf(double x, double value) const {
    return {plot_.left() + plot_.width() * x / right_,
            plot_.bottom() - plot_.height() * (value - low_) / (high_ - low_)};
  }

  QString format(double value) const {
    return shares_ ? QString("%1%").arg(std::round(1000 * value) / 10) : shortNumber(value);
  }

  void paintAxes(const QRectF& area) {
    painter_.setFont(uiFont(14, QFont::DemiBold));
    painter_.setPen(colours_.text);
    painter_.drawText(area.topLeft() + QPointF(16, 24), Figure::titleOf(figure_.metric));
    painter_.setFont(uiFont(11));
    painter_.setPen(colours_.muted);
    painter_.drawText(QRectF(area.left(), area.top() + 10, area.width() - 24, 18),
                      Qt::AlignRight | Qt::AlignVCenter,
                      figureText("IQM; shaded: the seeds' range, or from 9 seeds the median's 95% interval"));
    painter_.drawText(QRectF(plot_.left(), plot_.bottom() + 22, plot_.width(), 16), Qt::AlignCenter,
                      figure_.against == "step" ? figureText("Steps") : figureText("Seconds of training"));
    forEachTick(low_, high_, std::min(6.0, plot_.height() / 30), [&](double value) {
      const double y = pixelOf(0, value).y();
      painter_.setPen(colours_.border);
      painter_.drawLine(QLineF(plot_.left(), y, plot_.right(), y));
      painter_.setPen(colours_.muted);
      painter_.drawText(QRectF(area.left(), y - 8, 50, 16), Qt::AlignRight | Qt::AlignVCenter, format(value));
    });
    forEachTick(0, right_, plot_.width() / 80, [&](double x) {
      painter_.drawText(QRectF(pixelOf(x, 0).x() - 40, plot_.bottom() + 5, 80, 16), Qt::AlignCenter,
                        shortNumber(x));
    });
  }

  void paintBand(size_t index) {
    QPolygonF outline;
    for (const Band::Point& point : figure_.bands[index].points) {
      outline.append(pixelOf(point.x, point.spread.high));
      outline.prepend(pixelOf(point.x, point.spread.low));
    }
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(withAlpha(colours_.seriesColour(index), 0.17));
    painter_.drawPolygon(outline);
  }

  /// Once the colours are used up, dashes tell the curves apart.
  QPen penOf(size_t index) const {
    constexpr std::array kStyles{Qt::SolidLine, Qt::DashLine, Qt::DotLine};
    return {colours_.seriesColour(index), 2, kStyles[index / colours_.series.size() % kStyles.size()], Qt::RoundCap,
            Qt::RoundJoin};
  }

  void paintCurve(size_t index) {
    QPolygonF line;
    for (const Band::Point& point : figure_.bands[index].points) line << pixelOf(point.x, point.value);
    painter_.setPen(penOf(index));
    painter_.setBrush(colours_.seriesColour(index));
    painter_.drawPolyline(line);
    if (line.size() == 1) painter_.drawEllipse(line[0], 2, 2);
  }

  QString noteOn(const Band& band) const {
    if (band.points.empty()) return figureText("no values");
    const auto seeds = [](int count) { return count == 1 ? figureText("1 seed") : figureText("%n seeds", count); };
    if (hovered_) {
      const Band::Point& near = *std::ranges::min_element(
          band.points, {}, [&](const Band::Point& point) { return std::abs(point.x - *hovered_); });
      return figureText("%1 at %2, %3").arg(format(near.value), shortNumber(near.x), seeds(near.seeds));
    }
    const int most = std::ranges::max(band.points, {}, &Band::Point::seeds).seeds;
    return most == band.points.back().seeds
               ? seeds(most)
               : figureText("%1, %2 at the end").arg(seeds(most)).arg(band.points.back().seeds);
  }

  void paintKey(size_t index, const QRectF& box) {
    painter_.setPen(penOf(index));
    painter_.drawLine(QLineF(box.left(), box.center().y(), box.left() + 16, box.center().y()));
    painter_.setFont(uiFont(12));
    const QFontMetricsF metrics(painter_.font(), painter_.device());
    const QString note = noteOn(figure_.bands[index]);
    const QString name = metrics.elidedText(QString::fromStdString(figure_.bands[index].name), Qt::ElideMiddle,
                                            box.width() - 32 - metrics.horizontalAdvance(note));
    painter_.setPen(colours_.text);
    painter_.drawText(box.adjusted(24, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine, name);
    painter_.setPen(colours_.muted);
    painter_.drawText(box.adjusted(32 + metrics.horizontalAdvance(name), 0, 10, 0), Qt::AlignVCenter, note);
  }

  const Figure& figure_;
  QPainter& painter_;
  const Theme& colours_;
  bool shares_;
  QRectF plot_;
  double right_ = 1e-3;
  double low_ = std::numeric_limits<double>::max();
  double high_ = std::numeric_limits<double>::lowest();
  std::optional<double> hovered_;
};

void print(const Figure& figure, QPaintDevice& device) {
  QPainter painter(&device);
  painter.fillRect(QRect({}, kPrintedSize), lightTheme().panel);
  figure.paint(painter, QRect({}, kPrintedSize), lightTheme());
}

template <class Write>
QByteArray written(Write write) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  write(buffer);
  return buffer.data();
}

}  // namespace

Figure Figure::of(const std::vector<Group>& groups, const std::string& against, const std::string& metric) {
  Figure figure{against, metric};
  for (const Group& group : groups) figure.bands.push_back(Band::of(group, against, metric));
  return figure;
}

QString Figure::titleOf(const std::string& metric) {
  if (metric == "success_rate") return figureText("Success in training");
  if (metric == "validation/success_rate") return figureText("Success in validation");
  return heading(metric).replace("/", ": ");
}

void Figure::paint(QPainter& painter, const QRectF& area, const Theme& colours,
                   std::optional<double> hoverX) const {
  painter.setRenderHint(QPainter::Antialiasing);
  FigurePainter(*this, painter, colours).paint(area, hoverX);
}

QByteArray Figure::svg() const {
  return written([this](QBuffer& buffer) {
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setViewBox(QRect({}, kPrintedSize));
    generator.setTitle("Learning curves");
    generator.setDescription({});
    print(*this, generator);
  });
}

QByteArray Figure::png() const {
  QImage image(kPrintedSize * 2, QImage::Format_RGB32);
  image.setDevicePixelRatio(2);
  print(*this, image);
  return written([&](QBuffer& buffer) { image.save(&buffer, "png"); });
}

QByteArray Figure::pdf() const {
  return written([this](QBuffer& buffer) {
    QPdfWriter writer(&buffer);
    writer.setResolution(96);
    writer.setCreator("Pilotage");
    writer.setPageLayout({QPageSize(QSizeF(kPrintedSize) * 0.75, QPageSize::Point, {}, QPageSize::ExactMatch),
                          QPageLayout::Portrait,
                          {}});
    print(*this, writer);
  });
}

}  // namespace pilotage
