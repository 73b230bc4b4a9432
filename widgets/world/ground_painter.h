#pragma once

#include <QPainter>

#include "widgets/world/camera.h"
#include "world/episode.h"

namespace pilotage {

/// The floor and its grid, the solid around a layout, the border, and arrows for a flow.
void paintGround(QPainter& painter, const Camera& camera, const Episode& episode);

}  // namespace pilotage
