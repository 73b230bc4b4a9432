#pragma once

#include "scenario/obstacle_cache.h"
#include "world/world_spec.h"

namespace pilotage {

/// Reads the `world` section. `built`, if not empty, are its terrains from an earlier reading.
WorldSpec readWorld(Section& section, SignalTable& signals,
                    const std::vector<std::shared_ptr<const Terrain>>& built = {}, ObstacleCache* cache = nullptr);

}  // namespace pilotage
