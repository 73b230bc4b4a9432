#include "widgets/world/road_painter.h"

#include "widgets/look/scales.h"
#include "widgets/look/theme.h"

namespace pilotage {
namespace {

constexpr double kRunOut = 120;  // m of road drawn beyond each end

QPolygonF slab(const Camera& camera, const Pose& from, const Pose& to, double right, double left) {
  return QPolygonF({camera.map(from.toWorld({0, right})), camera.map(to.toWorld({0, right})),
                    camera.map(to.toWorld({0, left})), camera.map(from.toWorld({0, left}))});
}

void paintPosts(QPainter& painter, const Camera& camera, const Route& route, double halfWidth) {
  const double pitch = roundStep(140 / camera.scale);
  const Box near = camera.visible().grown(halfWidth + 60 / camera.scale);
  painter.setFont(uiFont(10));
  painter.setPen(theme().muted);
  for (int post = 0; post * pitch <= route.line.length(); ++post) {
    const Pose here = route.line.at(post * pitch);
    if (!near.contains(here.position)) continue;
    painter.drawLine(camera.map(here.toWorld({0, -halfWidth})),
                     camera.map(here.toWorld({0, -halfWidth - 6 / camera.scale})));
    const QPointF label = camera.map(here.toWorld({0, -halfWidth - 18 / camera.scale}));
    painter.drawText(QRectF(label - QPointF(40, 8), QSizeF(80, 16)), Qt::AlignCenter,
                     QObject::tr("%L1 m").arg(post * pitch, 0, 'f', 0));
  }
  for (size_t i = 0; i < route.stretches.size(); ++i) {
    const double limit = route.stretches[i].conditions.speedLimit;
    if (i > 0 && limit == route.stretches[i - 1].conditions.speedLimit) continue;
    const Pose here = route.line.at(std::max(0.0, route.stretches[i].from));
    paintLimitSign(painter, camera.map(here.toWorld({0, halfWidth + 18 / camera.scale})), limit, 12);
  }
}

}  // namespace

void paintLimitSign(QPainter& painter, QPointF centre, double limit, double radius) {
  painter.setPen(QPen(QColor(0xD55E00), radius / 4.5));
  painter.setBrush(Qt::white);
  painter.drawEllipse(centre, radius, radius);
  painter.setPen(QColor(0x17212E));
  painter.setFont(uiFont(static_cast<int>(radius) + 1, QFont::DemiBold));
  painter.drawText(QRectF(centre - QPointF(20, 20), QSizeF(40, 40)), Qt::AlignCenter,
                   QString::number(std::round(limit * 3.6)));
}

void paintRoad(QPainter& painter, const Camera& camera, const Route& route) {
  const double half = std::max(route.width / 2, 2 / camera.scale);
  const double piece = std::max(3.0, 4 / camera.scale);
  const Box near = camera.visible().grown(half + piece);
  const QColor paint = theme().pick(0xFFFFFF, 0x8A96A5);
  const double dryGrip = route.stretches[0].conditions.grip;
  for (int i = -static_cast<int>(kRunOut / piece); i * piece < route.line.length() + kRunOut; ++i) {
    const Pose from = route.line.at(i * piece);
    if (!near.contains(from.position)) continue;
    const Pose to = route.line.at((i + 1) * piece);
    const RoadConditions& here = route.conditionsAt((i + 0.5) * piece);
    const bool wet = here.grip < std::max(dryGrip, 0.5);
    const QColor surface = here.grade != 0 ? theme().pick(0xD2C4A8, 0x4A4234)
                           : wet           ? theme().pick(0xB3C6D8, 0x2A3B4E)
                                           : theme().pick(0xC3C9D0, 0x323A44);
    painter.setPen(QPen(surface, 1));
    painter.setBrush(surface);
    painter.drawConvexPolygon(slab(camera, from, to, -half, half));
    if (camera.scale < 1.5) continue;
    painter.setPen(Qt::NoPen);
    painter.setBrush(paint);
    for (const double side : {-1, 1})
      painter.drawConvexPolygon(slab(camera, from, to, side * (half - 0.45), side * (half - 0.3)));
    if (i % 3 == 0) painter.drawConvexPolygon(slab(camera, from, to, -0.08, 0.08));
  }
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme().good);
  painter.drawConvexPolygon(slab(camera, route.line.at(route.line.length()),
                                 route.line.at(route.line.length() + piece / 3), -half, half));
  paintPosts(painter, camera, route, half);
}

void paintBarrier(QPainter& painter, const Camera& camera, const Sketch::Barrier& barrier) {
  const Pose& face = barrier.face;
  if (!camera.visible().grown((face.position - barrier.stopFrom.position).length()).contains(face.position)) return;
  const double half = std::max(barrier.width / 2, 5 / camera.scale);
  painter.setPen(Qt::NoPen);
  painter.setBrush(withAlpha(theme().bad, 0.12));
  painter.drawConvexPolygon(slab(camera, barrier.stopFrom, face, -half, half));
  const Pose back{face.toWorld({std::max(1.2, 3 / camera.scale), 0}), face.yaw};
  for (int stripe = 0; stripe < 7; ++stripe) {
    painter.setBrush(stripe % 2 == 0 ? theme().bad : QColor(Qt::white));
    painter.drawConvexPolygon(slab(camera, face, back, half * (stripe / 3.5 - 1), half * ((stripe + 1) / 3.5 - 1)));
  }
}

}  // namespace pilotage
