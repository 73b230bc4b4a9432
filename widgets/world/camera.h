#pragma once

#include <QPolygonF>
#include <QRectF>
#include <span>

#include "geometry/geometry.h"

namespace pilotage {

/// Maps metres, y up, to the pixels of a viewport, y down.
struct Camera {
  static Camera fitting(const Box& box, const QRectF& viewport, double margin) {
    const Vec2 size = box.size();
    const double fit =
        std::min((viewport.width() - 2 * margin) / size.x, (viewport.height() - 2 * margin) / size.y);
    return {viewport, box.centre(), std::max(fit, 1e-6)};
  }

  QPointF map(Vec2 point) const {
    return viewport.center() + QPointF(point.x - centre.x, centre.y - point.y) * scale;
  }
  QRectF map(const Box& box) const { return QRectF(map(box.low), map(box.high)).normalized(); }
  QPolygonF map(std::span<const Vec2> points, Vec2 offset = {}) const {
    QPolygonF polygon;
    polygon.reserve(std::ssize(points));
    for (const Vec2 point : points) polygon.append(map(point + offset));
    return polygon;
  }
  Vec2 unmap(QPointF pixel) const {
    const QPointF offset = (pixel - viewport.center()) / scale;
    return centre + Vec2{offset.x(), -offset.y()};
  }
  Box visible() const { return {unmap(viewport.bottomLeft()), unmap(viewport.topRight())}; }

  bool operator==(const Camera&) const = default;

  QRectF viewport;
  Vec2 centre;
  double scale = 1;  ///< pixels to a metre
};

}  // namespace pilotage
