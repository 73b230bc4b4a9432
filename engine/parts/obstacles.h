#pragma once

#include "world/obstacles.h"

namespace pilotage {

/// Reads one entry of `world.obstacles`.
ObstacleSpec readObstacle(Section& section);

}  // namespace pilotage
