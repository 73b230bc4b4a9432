#include "widgets/world/ground_painter.h"

#include <QPainterPath>

#include "widgets/look/scales.h"
#include "widgets/look/text.h"
#include "widgets/world/ground_colours.h"

namespace pilotage {
namespace {

void paintGrid(QPainter& painter, const Camera& camera, const QRectF& shown, const QColor& colour) {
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

void paintRails(QPainter& painter, const Camera& camera, const Polyline& line, const QColor& colour) {
  constexpr double kSleeperPitch = 0.7;  // m
  std::array<QPolygonF, 2> rails;
  painter.setPen(QPen(withAlpha(colour, 0.13), 0.18 * camera.scale, Qt::SolidLine, Qt::FlatCap));
  for (int sleeper = 0; sleeper * kSleeperPitch <= line.length(); ++sleeper) {
    const Pose here = line.at(sleeper * kSleeperPitch);
    painter.drawLine(camera.map(here.toWorld({0, -0.5})), camera.map(here.toWorld({0, 0.5})));
    rails[0].append(camera.map(here.toWorld({0, -0.3})));
    rails[1].append(camera.map(here.toWorld({0, 0.3})));
  }
  painter.setPen(QPen(withAlpha(colour, 0.3), 1));
  for (const QPolygonF& rail : rails) painter.drawPolyline(rail);
}

void paintLayout(QPainter& painter, const Camera& camera, const Terrain& terrain, const QRectF& shown,
                 Ground ground) {
  const GroundColours colours = GroundColours::of(ground);
  for (const Roadway& roadway : terrain.roadways()) {
    if (ground == Ground::Mine && !roadway.blind && camera.scale > 5)
      paintRails(painter, camera, roadway.line, colours.outline);
  }
  QPainterPath solid;
  solid.addRect(shown.united(camera.map(terrain.bounds())));
  std::vector<QPolygonF> outlines;
  for (const Shape& outline : terrain.floorOutlines()) {
    if (outline.bounds().overlaps(camera.visible()))
      solid.addPolygon(outlines.emplace_back(camera.map(outline.points)));
  }
  painter.save();
  painter.setClipRect(shown, painter.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
  painter.fillPath(solid, colours.solid);
  if (ground == Ground::Mine) {
    painter.setBrushOrigin(camera.map(terrain.bounds().low).toPoint());
    painter.fillPath(solid, QBrush(withAlpha(colours.outline, 0.16), Qt::BDiagPattern));
  }
  painter.setPen(
      QPen(colours.outline, outlines.size() > 200 ? 1 : 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  for (const QPolygonF& outline : outlines) painter.drawPolyline(outline);
  painter.restore();
  painter.setFont(uiFont(9));
  painter.setPen(theme().muted);
  for (const Room& room : terrain.rooms()) {
    if (const QRectF box = camera.map(room.box); box.width() > 52)
      painter.drawText(box.adjusted(0, 2, 0, 0), Qt::AlignHCenter | Qt::AlignTop, heading(room.name));
  }
}

/// As it is when the episode starts.
void paintFlow(QPainter& painter, const Camera& camera, const Stage& stage, const QRectF& shown) {
  constexpr int kPitch = 44;  // pixels
  std::vector<double> signals(stage.signals.all().size());
  std::vector<std::pair<QPointF, Vec2>> arrows;
  double fastest = 1e-9;
  for (int x = kPitch / 2; x < shown.width(); x += kPitch) {
    for (int y = kPitch / 2; y < shown.height(); y += kPitch) {
      const QPointF pixel = shown.topLeft() + QPointF(x, y);
      signals[kX] = camera.unmap(pixel).x;
      signals[kY] = camera.unmap(pixel).y;
      try {
        const std::span<const double> flow = stage.world.flow.evaluate(signals);
        fastest = std::max(fastest, arrows.emplace_back(pixel, Vec2{flow[0], -flow[1]}).second.length());
      } catch (const std::runtime_error&) {
        continue;  // a point where the formula has no value gets no arrow
      }
    }
  }
  painter.setPen(QPen(withAlpha(theme().series[0], 0.35), 1));
  for (const auto& [pixel, flow] : arrows) {
    const Vec2 half = flow * (0.36 * kPitch / fastest);
    const auto at = [centre = pixel](Vec2 offset) { return centre + QPointF(offset.x, offset.y); };
    painter.drawLine(at(half * -1), at(half));
    painter.drawPolyline(
        QPolygonF({at(half * 0.6 + half.left() * 0.22), at(half), at(half * 0.6 - half.left() * 0.22)}));
  }
}

}  // namespace

void paintGround(QPainter& painter, const Camera& camera, const Episode& episode) {
  const Terrain& terrain = *episode.terrain;
  const Ground ground = episode.stage->world.ground;
  const GroundColours colours = GroundColours::of(ground);
  const bool carved = !terrain.floorOutlines().empty();
  const QRectF shown =
      terrain.walled() && !carved ? camera.map(terrain.bounds()).intersected(camera.viewport) : camera.viewport;
  painter.fillRect(shown, colours.floor);
  paintGrid(painter, camera, shown, colours.lines);
  if (episode.stage->world.flow.size() > 0) paintFlow(painter, camera, *episode.stage, shown);
  if (carved) return paintLayout(painter, camera, terrain, shown, ground);
  if (!terrain.walled()) return;
  painter.setPen(QPen(withAlpha(colours.outline, 0.7), 1.5));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(camera.map(terrain.bounds()));
}

}  // namespace pilotage
