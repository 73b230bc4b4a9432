#include "widgets/maps/map_preview.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

#include "widgets/look/theme.h"
#include "widgets/world/scenery_painter.h"

namespace pilotage {
namespace {

constexpr double kMarkerRadius = 11;  // pixels

/// Maps are often mostly blank, so this goes by where the walls are.
QRect aroundTheWalls(const RosMap& map) {
  Box walls;
  for (int row = 0; row < map.height; ++row) {
    for (int column = 0; column < map.width; ++column) {
      if (map.cells[size_t(row) * map.width + column] == RosMap::Cell::Occupied)
        walls = walls.including({1.0 * column, 1.0 * row});
    }
  }
  const QRect whole(0, 0, map.width, map.height);
  if (walls.size().x < 0) return whole;
  walls = walls.grown(2 + walls.size().length() / 25);
  return QRectF(walls.low.x, walls.low.y, walls.size().x, walls.size().y).toRect().intersected(whole);
}

}  // namespace

MapPreview::MapPreview(const RosMap& map, QWidget* parent)
    : QWidget(parent), map_(map), known_(aroundTheWalls(map)) {
  setMinimumSize(640, 240);
  setCursor(Qt::CrossCursor);
}

void MapPreview::present(const Outlines& floor, std::vector<FloorOption> options) {
  options_ = std::move(options);
  const auto colourOf = [](RosMap::Cell cell) {
    return (cell == RosMap::Cell::Free       ? theme().panel
            : cell == RosMap::Cell::Occupied ? theme().text
                                             : theme().border)
        .rgb();
  };
  picture_ = QImage(known_.size(), QImage::Format_RGB32);
  for (int row = known_.top(); row <= known_.bottom(); ++row) {
    const auto cells = std::span(map_.cells).subspan(size_t(row) * map_.width + known_.left(), known_.width());
    std::ranges::transform(cells, reinterpret_cast<QRgb*>(picture_.scanLine(known_.bottom() - row)), colourOf);
  }
  const Camera onPicture = Camera::fitting(knownBox(), picture_.rect(), 0);
  QPainterPath path;
  for (const std::vector<Vec2>& outline : floor) {
    path.addPolygon(onPicture.map(outline));
    path.closeSubpath();
  }
  QPainter(&picture_).fillPath(path, theme().pick(0x9CCBEE, 0x23648F));
  update();
}

Box MapPreview::knownBox() const {
  return {Vec2{1.0 * known_.left(), 1.0 * known_.top()} * map_.resolution,
          Vec2{known_.right() + 1.0, known_.bottom() + 1.0} * map_.resolution};
}

void MapPreview::paintOptions(QPainter& painter) const {
  painter.setBrush(theme().accent);
  painter.setPen(theme().onAccent);
  for (size_t i = 0; i < options_.size(); ++i) {
    QRectF disc(0, 0, 2 * kMarkerRadius, 2 * kMarkerRadius);
    disc.moveCenter(pixelOf(options_[i].start));
    painter.drawEllipse(disc);
    painter.drawText(disc, Qt::AlignCenter, QString::number(i + 1));
  }
}

void MapPreview::paintEvent(QPaintEvent* /*event*/) {
  const Camera view = camera();
  QRectF target({}, QSizeF(known_.size()) * map_.resolution * view.scale);
  target.moveCenter(view.viewport.center());
  // Scaled first, since drawing would drop the thin walls.
  const QSize size = (target.size() * devicePixelRatioF()).toSize();
  const bool shrinks = size.width() < picture_.width();
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.drawImage(target,
                    shrinks ? picture_.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation) : picture_);
  paintScaleBar(painter, view);
  paintOptions(painter);
}

void MapPreview::mousePressEvent(QMouseEvent* event) {
  // On a large map a number is wider than the lane that it marks.
  for (const FloorOption& option : options_) {
    if (QLineF(pixelOf(option.start), event->position()).length() <= kMarkerRadius)
      return Q_EMIT clicked(option.start);
  }
  Q_EMIT clicked(map_.origin.toWorld(camera().unmap(event->position())));
}

}  // namespace pilotage
