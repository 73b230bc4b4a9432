#include "widgets/world/scenery_painter.h"

#include "parts/features/convoy.h"
#include "widgets/look/scales.h"
#include "widgets/world/ground_colours.h"
#include "widgets/world/ground_painter.h"
#include "widgets/world/road_painter.h"

namespace pilotage {
namespace {

void paintTrack(QPainter& painter, const Camera& camera, const Mover& mover) {
  const QColor colour = withAlpha(theme().pick(0xA84A80, 0xE393C0), 0.6);
  const Vec2 half = mover.direction * (mover.length / 2);
  const QLineF track(camera.map(mover.bounds.centre() - half), camera.map(mover.bounds.centre() + half));
  painter.setPen(QPen(colour, 1.2, Qt::DashLine));
  painter.drawLine(track);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  for (const QPointF end : {track.p1(), track.p2()}) painter.drawEllipse(end, 2.5, 2.5);
}

/// One to pass over is solid, and one to pass under is hatched, as plans draw what is overhead. Each says its
/// height.
void paintPartialObstacle(QPainter& painter, const Camera& camera, const Shape& shape, Vec2 offset) {
  const bool hangs = shape.heights.low > -kInfinity;
  const QColor colour = hangs ? theme().series[3] : theme().series[5];
  const QRectF box = camera.map(shape.bounds().shifted(offset));
  painter.setPen(QPen(colour, 1.4, hangs ? Qt::DashLine : Qt::SolidLine));
  painter.setBrush(hangs ? QBrush(colour, Qt::DiagCrossPattern) : QBrush(withAlpha(colour, 0.75)));
  shape.isCircle() ? painter.drawEllipse(box) : painter.drawPolygon(camera.map(shape.points, offset));
  if (box.width() + box.height() < 30) return;
  painter.setFont(uiFont(10, QFont::DemiBold));
  painter.setPen(colour);
  painter.drawText(QPointF(box.right() + 5, box.center().y() + 4),
                   hangs ? QObject::tr("↓ under %1 m").arg(shape.heights.low)
                         : QObject::tr("↑ over %1 m").arg(shape.heights.high));
}

void paintGoal(QPainter& painter, const Camera& camera, const Goal& goal, const QColor& colour) {
  const double radius = std::max(4.0, goal.radius * camera.scale);
  const QPointF centre = camera.map(goal.centre);
  painter.setPen(QPen(colour, 1.6));
  painter.setBrush(withAlpha(colour, 0.16));
  painter.drawEllipse(centre, radius, radius);
  painter.setPen(Qt::NoPen);
  painter.drawEllipse(centre, radius * 0.6, radius * 0.6);
  painter.setBrush(colour);
  painter.drawEllipse(centre, std::min(3.0, radius * 0.25), std::min(3.0, radius * 0.25));
}

}  // namespace

QColor vehicleColour(const Stage& stage, int agent) {
  return stage.agents() == 1 ? theme().pick(0xF0A000, 0xFFC24B) : theme().seriesColour(agent);
}

void paintObstacle(QPainter& painter, const Camera& camera, const Shape& shape, Ground ground, Vec2 offset) {
  if (!shape.bounds().shifted(offset).overlaps(camera.visible())) return;
  if (shape.heights.bounded()) return paintPartialObstacle(painter, camera, shape, offset);
  const GroundColours colours = GroundColours::of(ground);
  const bool metal = shape.material == Material::Metal;
  const QColor fill = metal ? theme().pick(0xDDA0C3, 0x8A4A70) : colours.rock;
  const QColor outline = metal ? theme().pick(0xA84A80, 0xE393C0) : colours.outline;
  const bool wall = !shape.solid && !shape.isCircle();
  painter.setPen(QPen(outline, wall ? 2.2 : 1, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.setBrush(fill);
  if (wall) return painter.drawPolyline(camera.map(shape.points, offset));
  if (!shape.isCircle()) return painter.drawPolygon(camera.map(shape.points, offset));
  const double radius = shape.radius * camera.scale;
  const QPointF centre = camera.map(shape.points[0] + offset);
  painter.drawEllipse(centre, radius, radius);
  if (radius < 8) return;
  painter.setPen(Qt::NoPen);
  painter.setBrush(withAlpha(Qt::white, theme().dark ? 0.06 : 0.2));
  for (const double share : {0.7, 0.38})
    painter.drawEllipse(centre - QPointF(0.3, 0.4) * (radius * (1 - share)), radius * share, radius * share);
}

void paintScenery(QPainter& painter, const Camera& camera, const Episode& episode) {
  const Stage& stage = *episode.stage;
  const Ground ground = stage.world.ground;
  paintGround(painter, camera, episode);
  if (const Convoy* convoy = Convoy::of(stage)) paintRoad(painter, camera, convoy->route);
  for (const Shape& shape : episode.terrain->obstacles()) paintObstacle(painter, camera, shape, ground);
  for (const Shape& shape : episode.scattered.shapes()) paintObstacle(painter, camera, shape, ground);
  for (const Mover& mover : episode.movers) paintTrack(painter, camera, mover);
  for (int agent = 0; agent < stage.agents(); ++agent) {
    const QColor colour = vehicleColour(stage, agent);
    if (const auto& goal = episode.goals[agent])
      paintGoal(painter, camera, *goal, stage.agents() == 1 ? theme().good : colour);
    if (stage.world.placesVehicles()) continue;
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(GroundColours::of(ground).floor);
    painter.drawEllipse(camera.map(episode.starts[agent].position), 3.0, 3.0);
  }
}

void paintScaleBar(QPainter& painter, const Camera& camera) {
  const double metres = roundStep(36 / camera.scale);
  const QPointF left = camera.viewport.bottomLeft() + QPointF(22, -20);
  const QPointF right = left + QPointF(metres * camera.scale, 0);
  const QPointF tick(0, -4);
  const QString label = metres >= 1000 ? QObject::tr("%1 km").arg(metres / 1000) : QObject::tr("%1 m").arg(metres);
  painter.setFont(uiFont(11));
  painter.setPen(Qt::NoPen);
  painter.setBrush(withAlpha(theme().panel, 0.8));
  painter.drawRoundedRect(
      QRectF(left + QPointF(-7, -12), right + QPointF(13 + painter.fontMetrics().horizontalAdvance(label), 7)), 5,
      5);
  painter.setPen(QPen(theme().muted, 1.2));
  painter.drawPolyline(QPolygonF({left + tick, left, right, right + tick}));
  painter.drawText(right + QPointF(6, 2), label);
}

}  // namespace pilotage
