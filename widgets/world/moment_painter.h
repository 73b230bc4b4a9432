#pragma once

#include <QPainter>

#include "widgets/world/camera.h"
#include "widgets/world/moment.h"

namespace pilotage {

/// What moves, over the scenery: obstacles, trails, sensors and vehicles.
void paintMoment(QPainter& painter, const Camera& camera, const Moment& moment);

/// Says how the episode ended, if it has.
void paintOutcome(QPainter& painter, const QRectF& viewport, const WorldState& state);

}  // namespace pilotage
