#pragma once

#include <string>
#include <vector>

#include "world/driver.h"
#include "world/vehicle_spec.h"
#include "world/world_spec.h"

namespace pilotage {

/// Vehicles that one policy or one baseline drives: a kind, or several kinds that are pooled.
struct AgentGroup {
  size_t actionValues() const { return agents.size() * spaces.actionSize(); }
  size_t observationValues() const { return agents.size() * spaces.observationSize(); }

  std::string name;  ///< of its first kind
  std::vector<int> kinds;
  std::vector<int> agents;
  Spaces spaces;
  SharedDriver driver;     ///< null for a group that learns
  size_t firstAction = 0;  ///< where its actions start among all groups'
};

/// A world, its vehicles and their task, as one stage of a curriculum has them. Immutable, and shared by worlds.
struct Stage {
  int agents() const { return static_cast<int>(kindOfAgent.size()); }
  const VehicleSpec& vehicle(int agent) const { return kinds[kindOfAgent[agent]]; }
  const AgentGroup& groupOf(int agent) const { return groups[vehicle(agent).group]; }
  std::span<const AgentGroup> learningGroups() const { return std::span(groups).first(learningGroupCount); }
  /// Of all groups that learn, one after the other: what `World::step` takes.
  size_t actionValues() const {
    return learningGroups().back().firstAction + learningGroups().back().actionValues();
  }

  std::string name;
  WorldSpec world;
  std::vector<VehicleSpec> kinds;
  std::vector<int> kindOfAgent;
  std::vector<AgentGroup> groups;  ///< those that learn come first
  int learningGroupCount = 0;
  std::vector<int> learners;  ///< the agents of those. The first one's team decides the episode's outcome.
  int teams = 1;
  Task task;
  SignalTable signals;
  /// Where numbers that are fixed within an episode were written as ranges: stages with values from those ranges,
  /// of which each episode draws one.
  std::vector<std::shared_ptr<const Stage>> variants;
  std::vector<uint64_t> pinnedSeeds;  ///< if there are any, training plays only these episodes
  int slices = 1;                     ///< parts of a step that are swept for contacts one by one
};

}  // namespace pilotage
