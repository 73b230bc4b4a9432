#include "widgets/maps/map_preview.h"

#include <QMouseEvent>
#include <QPainter>

#include "widgets/look/theme.h"
#include "widgets/world/scenery_painter.h"

namespace pilotage {
namespace {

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

MapPreview::MapPreview(const MapRegions& regions, QWidget* parent)
    : QWidget(parent), regions_(regions), known_(aroundTheWalls(regions.map())) {
  setMinimumSize(640, 420);
  setCursor(Qt::CrossCursor);
}

void MapPreview::highlight(int region) {
  const RosMap& map = regions_.map();
  const std::array<QRgb, 4> colours{theme().panel.rgb(), theme().text.rgb(), theme().border.rgb(),
                                    theme().border.rgb()};
  const QRgb chosen = theme().pick(0x9CCBEE, 0x23648F).rgb();
  picture_ = QImage(known_.size(), QImage::Format_RGB32);
  for (int row = known_.top(); row <= known_.bottom(); ++row) {
    auto* pixel = reinterpret_cast<QRgb*>(picture_.scanLine(known_.bottom() - row));
    for (int column = known_.left(); column <= known_.right(); ++column) {
      const auto cell = static_cast<size_t>(map.cells[size_t(row) * map.width + column]);
      *pixel++ = region >= 0 && regions_.at(column, row) == region ? chosen : colours[cell];
    }
  }
  update();
}

Camera MapPreview::camera() const {
  const double cell = regions_.map().resolution;
  return Camera::fitting({Vec2{1.0 * known_.left(), 1.0 * known_.top()} * cell,
                          Vec2{known_.right() + 1.0, known_.bottom() + 1.0} * cell},
                         rect(), 0);
}

void MapPreview::paintEvent(QPaintEvent* /*event*/) {
  const Camera view = camera();
  QRectF target({}, QSizeF(known_.size()) * regions_.map().resolution * view.scale);
  target.moveCenter(view.viewport.center());
  // Scaled first, since drawing would drop the thin walls.
  const QSize size = (target.size() * devicePixelRatioF()).toSize();
  const bool shrinks = size.width() < picture_.width();
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.drawImage(target,
                    shrinks ? picture_.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation) : picture_);
  paintScaleBar(painter, view);
}

void MapPreview::mousePressEvent(QMouseEvent* event) {
  Q_EMIT clicked(regions_.map().origin.toWorld(camera().unmap(event->position())));
}

}  // namespace pilotage
