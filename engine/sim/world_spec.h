#pragma once

#include <memory>
#include <vector>

#include "sim/formulas.h"
#include "sim/obstacles.h"
#include "sim/route.h"
#include "sim/terrain.h"

namespace pilotage {

/// How the ground is drawn. It has no effect on the simulation.
enum class Ground { Plain, Water, Mine, Field, Indoor };

/// The `world` section of a scenario.
struct WorldSpec {
  /// `built`, if not empty, are this section's terrains from an earlier reading.
  static WorldSpec read(Section& section, SignalTable& signals,
                        const std::vector<std::shared_ptr<const Terrain>>& built = {});

  Ground ground = Ground::Plain;
  std::vector<std::shared_ptr<const Terrain>> terrains;  ///< each episode draws one
  std::vector<ObstacleSpec> scattered;
  double ceiling = kInfinity;  ///< m
  Formulas flow;               ///< its x and y, or none
  std::optional<Route> route;
};

}  // namespace pilotage
