#pragma once

#include <QPainter>

#include "sim/episode.h"
#include "widgets/world/camera.h"

namespace pilotage {

/// The road, with its zones tinted, a sign at each change of limit, and distance posts.
void paintRoad(QPainter& painter, const Camera& camera, const Route& route);

/// The obstacles that have not cleared, each with the stretch in which the leader must stand.
void paintRoadblocks(QPainter& painter, const Camera& camera, const WorldState& state);

/// A round sign that shows the limit in km/h.
void paintLimitSign(QPainter& painter, QPointF centre, double limit, double radius);

}  // namespace pilotage
