#pragma once

#include <QPainter>

#include "parts/features/route.h"
#include "widgets/world/camera.h"
#include "world/sketch.h"

namespace pilotage {

/// The road, with its zones tinted, a sign at each change of limit, and distance posts.
void paintRoad(QPainter& painter, const Camera& camera, const Route& route);

void paintBarrier(QPainter& painter, const Camera& camera, const Sketch::Barrier& barrier);

/// A round sign that shows the limit in km/h.
void paintLimitSign(QPainter& painter, QPointF centre, double limit, double radius);

}  // namespace pilotage
