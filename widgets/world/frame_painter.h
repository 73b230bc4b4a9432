#pragma once

#include <QPainter>

#include "widgets/world/camera.h"
#include "widgets/world/view_frame.h"

namespace pilotage {

/// What moves, over the scenery: obstacles, trails, sensors and vehicles. Visited cells are those of one `layer`,
/// or of all.
void paintFrame(QPainter& painter, const Camera& camera, const ViewFrame& frame,
                std::optional<int> layer = std::nullopt);

/// Says how the episode ended, if it has.
void paintOutcome(QPainter& painter, const QRectF& viewport, const WorldState& state);

}  // namespace pilotage
