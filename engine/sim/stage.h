#pragma once

#include <string>
#include <vector>

#include "sim/column.h"
#include "sim/task.h"
#include "sim/vehicle_spec.h"
#include "sim/world_spec.h"

namespace pilotage {

/// A world, its vehicles and their task, as one stage of a curriculum has them. Immutable, and shared by worlds.
struct Stage {
  /// Reads `world`, `vehicles` and `task`. The result is usable only if no error was reported.
  static Stage read(Section& root);

  const VehicleSpec& vehicle(int agent) const { return kinds[kindOfAgent[agent]]; }

  std::string name;
  WorldSpec world;
  std::vector<VehicleSpec> kinds;
  std::vector<int> kindOfAgent;
  Task task;
  SignalTable signals;
  std::optional<Column> column;  ///< where the world has a route
  /// Of the whole team. Kinds share the sensors and controls that are alike; each leaves the others' idle.
  Spaces spaces;
  /// Where numbers that are fixed within an episode were written as ranges: stages with values from those ranges,
  /// of which each episode draws one.
  std::vector<std::shared_ptr<const Stage>> variants;
  std::vector<uint64_t> pinnedSeeds;  ///< if there are any, training plays only these episodes
  int slices = 1;                     ///< parts of a step that are swept for contacts one by one
};

}  // namespace pilotage
