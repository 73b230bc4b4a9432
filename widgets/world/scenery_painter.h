#pragma once

#include <QPainter>

#include "widgets/world/camera.h"
#include "world/episode.h"

namespace pilotage {

/// What stays the same through an episode: ground, grid, still obstacles, tracks, starts and goals.
void paintScenery(QPainter& painter, const Camera& camera, const Episode& episode);

void paintObstacle(QPainter& painter, const Camera& camera, const Shape& shape, Ground ground, Vec2 offset = {});

/// In the viewport's lower left corner.
void paintScaleBar(QPainter& painter, const Camera& camera);

/// A lone vehicle is amber; those of a team each have their own colour.
QColor vehicleColour(const Stage& stage, int agent);

}  // namespace pilotage
