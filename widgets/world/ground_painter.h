#pragma once

#include <QPainter>

#include "sim/episode.h"
#include "widgets/world/camera.h"

namespace pilotage {

/// The floor and its grid, the solid around a layout, the border, and arrows for a flow.
void paintGround(QPainter& painter, const Camera& camera, const Episode& episode);

}  // namespace pilotage
