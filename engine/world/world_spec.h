#pragma once

#include <memory>
#include <vector>

#include "formulas/formulas.h"
#include "world/feature.h"
#include "world/obstacles.h"
#include "world/terrain.h"

namespace pilotage {

/// How the ground is drawn. It has no effect on the simulation.
enum class Ground { Plain, Water, Mine, Field, Indoor };

/// The `world` section of a scenario.
struct WorldSpec {
  bool placesVehicles() const { return std::ranges::any_of(features, &Feature::placesVehicles); }

  Ground ground = Ground::Plain;
  std::vector<std::shared_ptr<const Terrain>> terrains;  ///< each episode draws one
  std::vector<ObstacleSpec> scattered;
  std::vector<std::string> obstacleNames;  ///< of the fixed ones too
  double ceiling = kInfinity;              ///< m
  Formulas flow;                           ///< its x and y, or none
  std::vector<std::shared_ptr<const Feature>> features;
};

}  // namespace pilotage
