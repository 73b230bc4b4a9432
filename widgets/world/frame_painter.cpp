#include "widgets/world/frame_painter.h"

#include <map>

#include "widgets/look/text.h"
#include "widgets/look/theme.h"
#include "widgets/world/road_painter.h"
#include "widgets/world/scenery_painter.h"
#include "widgets/world/vehicle_painter.h"
#include "world/referee.h"

namespace pilotage {
namespace {

constexpr size_t kMostRaysDrawn = 64;  // more are drawn as the region that they sweep

/// Keeps the points that are at least `gap` pixels from the one before.
QPolygonF thinned(const Camera& camera, std::span<const Vec2> points, double gap) {
  QPolygonF line;
  for (const Vec2 point : points) {
    const QPointF pixel = camera.map(point);
    if (line.isEmpty() || (pixel - line.back()).manhattanLength() >= gap) line.append(pixel);
  }
  return line;
}

void paintTrail(QPainter& painter, const Camera& camera, std::span<const Vec2> trail, Vec2 now,
                const QColor& colour) {
  QPolygonF line = thinned(camera, trail, 4);
  line.append(camera.map(now));
  // Qt strokes a hairline many times faster than a wide line, so this is three of them.
  painter.setPen(QPen(withAlpha(colour, 0.8), 1));
  for (const QPointF shift : {QPointF(-0.4, -0.3), QPointF(0.4, -0.3), QPointF(0, 0.5)})
    painter.drawPolyline(line.translated(shift));
}

void paintRays(QPainter& painter, const Camera& camera, const Sketch::Fan& fan, const QColor& colour) {
  constexpr int kShades = 4;
  const QPointF origin = camera.map(fan.origin);
  for (const Vec2 end : fan.ends) {
    const bool hit = (end - fan.origin).length() < fan.reach * 0.9999;
    const QLineF ray(origin, camera.map(end));
    for (int shade = 0; shade < kShades; ++shade) {
      painter.setPen(QPen(withAlpha(colour, hit ? 0.85 - 0.13 * shade : 0.45 - 0.11 * shade), 1));
      painter.drawLine(ray.pointAt(1.0 * shade / kShades), ray.pointAt((shade + 1.0) / kShades));
    }
    if (!hit) continue;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(ray.p2(), 2.0, 2.0);
  }
}

void paintSweep(QPainter& painter, const Camera& camera, const Sketch::Fan& fan, const QColor& colour) {
  QPolygonF region = thinned(camera, fan.ends, 3);
  if (!fan.fullCircle) region.append(camera.map(fan.origin));
  painter.setPen(Qt::NoPen);
  painter.setBrush(withAlpha(colour, 0.2));
  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.drawPolygon(region);
  painter.setRenderHint(QPainter::Antialiasing);
  std::vector<Vec2> hits;
  std::ranges::copy_if(fan.ends, std::back_inserter(hits),
                       [&](Vec2 end) { return (end - fan.origin).length() < fan.reach * 0.9999; });
  for (const QPointF hit : thinned(camera, hits, 2.5))
    painter.fillRect(QRectF(hit - QPointF(1, 1), QSizeF(2, 2)), colour);
}

void paintCells(QPainter& painter, const Camera& camera, const std::vector<Sketch::Cell>& cells,
                std::optional<int> layer) {
  std::map<std::pair<double, double>, std::pair<const Sketch::Cell*, int>> columns;
  for (const Sketch::Cell& cell : cells) {
    if (layer && cell.layer != *layer) continue;
    auto& [any, visits] = columns[{cell.corners[0].x, cell.corners[0].y}];
    any = &cell;
    visits += cell.visits;
  }
  const QColor colour = theme().series[2];
  for (const auto& [place, column] : columns) {
    const QPolygonF outline = camera.map(column.first->corners);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(colour, std::min(0.6, 0.06 + 0.09 * std::log(column.second + 1))));
    painter.drawConvexPolygon(outline);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(withAlpha(colour, 0.25), 1));
    painter.setBrush(Qt::NoBrush);
    painter.drawPolygon(outline);
  }
}

/// A gauge from floor to ceiling, beside the vehicle.
void paintHeight(QPainter& painter, QPointF beside, double height, double ceiling, const QColor& colour) {
  const QRectF gauge(beside + QPointF(15, -14), QSizeF(5, 28));
  painter.setPen(QPen(theme().muted, 1));
  painter.setBrush(theme().panel);
  painter.drawRect(gauge);
  painter.fillRect(gauge.adjusted(0.5, gauge.height() * (1 - height / ceiling), -0.5, -0.5), colour);
  painter.setFont(uiFont(10, QFont::DemiBold));
  painter.setPen(theme().text);
  painter.drawText(gauge.topRight() + QPointF(4, 8), QObject::tr("%1 m").arg(height, 0, 'f', 1));
}

void paintSensors(QPainter& painter, const Camera& camera, const WorldState& state, int agent,
                  std::optional<int> layer) {
  const Stage& stage = *state.episode->stage;
  const QColor colour = stage.agents() == 1 ? theme().series[0] : vehicleColour(stage, agent);
  Sketch sketch;
  for (const auto& sensor : stage.vehicle(agent).sensors) sensor->sketch(state, agent, sketch);
  paintCells(painter, camera, sketch.cells, layer);
  if (!state.vehicles[agent].running()) return;
  painter.setPen(QPen(theme().good, 1.5, Qt::DashLine));
  for (const auto& [from, to] : sketch.sightLines) painter.drawLine(camera.map(from), camera.map(to));
  for (const Sketch::Fan& fan : sketch.fans) {
    (fan.ends.size() <= kMostRaysDrawn ? paintRays : paintSweep)(painter, camera, fan, colour);
  }
}

void paintFeatures(QPainter& painter, const Camera& camera, const WorldState& state) {
  const WorldSpec& world = state.episode->stage->world;
  Sketch sketch;
  for (size_t i = 0; i < state.features.size(); ++i) world.features[i]->sketch(state.features[i], sketch);
  for (const Shape& body : sketch.bodies) paintObstacle(painter, camera, body, world.ground, {});
  for (const Sketch::Barrier& barrier : sketch.barriers) paintBarrier(painter, camera, barrier);
}

void paintCrash(QPainter& painter, QPointF centre, double radius) {
  painter.setPen(QPen(theme().bad, 2));
  painter.setBrush(withAlpha(theme().bad, 0.18));
  painter.drawEllipse(centre, radius, radius);
}

}  // namespace

void paintFrame(QPainter& painter, const Camera& camera, const ViewFrame& frame, std::optional<int> layer) {
  const WorldState& state = frame.state;
  const Stage& stage = *state.episode->stage;
  for (size_t i = 0; i < state.moverTravel.size(); ++i) {
    const Mover& mover = state.episode->movers[i];
    paintObstacle(painter, camera, mover.shape, stage.world.ground, mover.offset(state.moverTravel[i]));
  }
  for (int agent = 0; agent < stage.agents(); ++agent) {
    paintSensors(painter, camera, state, agent, layer);
    if (!stage.world.placesVehicles())
      paintTrail(painter, camera, frame.trails[agent], state.vehicles[agent].pose.position,
                 vehicleColour(stage, agent));
  }
  paintFeatures(painter, camera, state);
  for (int agent = 0; agent < stage.agents(); ++agent) {
    const VehicleState& vehicle = state.vehicles[agent];
    const VehicleSpec& spec = stage.vehicle(agent);
    if (vehicle.signals[kContact] != 0)
      paintCrash(painter, camera.map(vehicle.pose.position), spec.reach * camera.scale + 7);
    paintVehicle(painter, camera, spec, vehicle.pose, vehicleColour(stage, agent));
    if (stage.world.ceiling < kInfinity && camera.viewport.width() > 300) {
      paintHeight(painter, camera.map(vehicle.pose.position), vehicle.height, stage.world.ceiling,
                  vehicleColour(stage, agent));
    }
  }
}

void paintOutcome(QPainter& painter, const QRectF& viewport, const WorldState& state) {
  if (state.outcome < 0) return;
  const Outcome& outcome = state.episode->stage->task.outcomes[state.outcome];
  const QString text = (outcome.success ? "✓ " : "✗ ") + heading(endingOf(state).describe());
  painter.setFont(uiFont(12, QFont::DemiBold));
  const double width = painter.fontMetrics().horizontalAdvance(text) + 22;
  const QRectF badge(viewport.center().x() - width / 2, viewport.top() + 16, width, 24);
  painter.setPen(Qt::NoPen);
  painter.setBrush(outcome.success ? theme().good : theme().bad);
  painter.drawRoundedRect(badge, 12, 12);
  painter.setPen(theme().onAccent);
  painter.drawText(badge, Qt::AlignCenter, text);
}

}  // namespace pilotage
