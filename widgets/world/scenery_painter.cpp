#include "widgets/world/scenery_painter.h"

#include <QPainterPath>

#include "widgets/look/scales.h"
#include "widgets/look/theme.h"

namespace pilotage {
namespace {

struct GroundColours {
  QColor floor;
  QColor lines;
  QColor rock;
  QColor outline;
};

GroundColours coloursOf(Ground ground) {
  const Theme& t = theme();
  switch (ground) {
    case Ground::Water:
      return {t.pick(0xE3F1FA, 0x0C2438), t.pick(0xCFE4F3, 0x14334C), t.pick(0xB9B4A8, 0x4A5560),
              t.pick(0x7C7A72, 0x7B8894)};
    case Ground::Mine:
      return {t.pick(0xF6F0E4, 0x3B3733), t.pick(0xEAE2D1, 0x45403B), t.pick(0x8D867C, 0x1B1A1B),
              t.pick(0x4F4A44, 0x8C8378)};
    case Ground::Field:
      return {t.pick(0xEDF4E6, 0x16261E), t.pick(0xDDE9D3, 0x1F3429), t.pick(0xAEB8A6, 0x44544B),
              t.pick(0x717D69, 0x76897D)};
    case Ground::Indoor:
    case Ground::Plain:
      break;
  }
  return {t.pick(0xF8FAFC, 0x1D2632), t.pick(0xE7ECF2, 0x273241), t.pick(0xBCC5D1, 0x46536A),
          t.pick(0x6F7C8D, 0x8392A8)};
}

void paintGrid(QPainter& painter, const Camera& camera, const Box& area, const QColor& colour) {
  const QRectF shown = camera.map(area).intersected(camera.viewport);
  const Vec2 low = camera.unmap(shown.bottomLeft());
  const double step = roundStep(36 / camera.scale);
  const QPointF first = camera.map(Vec2{std::ceil(low.x / step), std::ceil(low.y / step)} * step);
  const double pitch = step * camera.scale;
  for (int i = 0; first.x() + i * pitch < shown.right(); ++i) {
    painter.fillRect(QRectF(std::floor(first.x() + i * pitch), shown.top(), 1, shown.height()), colour);
  }
  for (int i = 0; first.y() - i * pitch > shown.top(); ++i) {
    painter.fillRect(QRectF(shown.left(), std::floor(first.y() - i * pitch), shown.width(), 1), colour);
  }
}

void paintGround(QPainter& painter, const Camera& camera, const Terrain& terrain, Ground ground) {
  const GroundColours colours = coloursOf(ground);
  const Box area = terrain.walled() ? terrain.bounds() : camera.visible();
  painter.fillRect(camera.map(area).intersected(camera.viewport), colours.floor);
  paintGrid(painter, camera, area, colours.lines);
  if (!terrain.walled()) return;
  painter.setPen(QPen(withAlpha(colours.outline, 0.7), 1.5));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(camera.map(area));
}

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
  return stage.spaces.agents == 1 ? theme().pick(0xF0A000, 0xFFC24B) : theme().seriesColour(agent);
}

void paintObstacle(QPainter& painter, const Camera& camera, const Shape& shape, Ground ground, Vec2 offset) {
  if (!shape.bounds().shifted(offset).overlaps(camera.visible())) return;
  const GroundColours colours = coloursOf(ground);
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
  paintGround(painter, camera, *episode.terrain, ground);
  for (const Shape& shape : episode.terrain->obstacles()) paintObstacle(painter, camera, shape, ground);
  for (const Shape& shape : episode.scattered.shapes()) paintObstacle(painter, camera, shape, ground);
  for (const Mover& mover : episode.movers) paintTrack(painter, camera, mover);
  for (int agent = 0; agent < stage.spaces.agents; ++agent) {
    const QColor colour = vehicleColour(stage, agent);
    if (const auto& goal = episode.goals[agent])
      paintGoal(painter, camera, *goal, stage.spaces.agents == 1 ? theme().good : colour);
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(coloursOf(ground).floor);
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
