#pragma once

#include "scenario/obstacle_cache.h"
#include "world/stage.h"

namespace pilotage {

/// Reads `world`, `vehicles` and `task`. The result is usable only if no error was reported.
Stage readStage(Section& root, ObstacleCache* cache = nullptr);

}  // namespace pilotage
