#pragma once

#include <QPainter>

#include "widgets/world/camera.h"
#include "world/stage.h"

namespace pilotage {

/// Draws a vehicle as what it is, filling its body's outline. One too small to make out gets a ring around it.
void paintVehicle(QPainter& painter, const Camera& camera, const VehicleSpec& spec, const Pose& pose,
                  const QColor& colour);

}  // namespace pilotage
