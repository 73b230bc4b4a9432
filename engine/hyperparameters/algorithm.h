#pragma once

#include "hyperparameters/algorithm_settings.h"

namespace pilotage {

/// The algorithm that a `training` section chooses, with all its settings.
struct Algorithm {
  /// `hasTable` says whether the vehicles have discrete actions, which decides the default.
  static Algorithm read(Section& training, bool hasTable);
  static std::string defaultName(bool hasTable) { return hasTable ? "dqn" : "sac"; }
  /// Whether the algorithm of that name needs a table of actions, or needs the controls; nothing if either will do.
  static std::optional<bool> needsDiscrete(const std::string& name);

  /// Reports the settings with which it cannot learn in these spaces, or on this computer.
  void check(const Spaces& spaces, const Section& training) const;
  /// The rounds that it keeps whole; 0 if it learns from a replay.
  int rollout() const;
  /// The size of a recurrent policy's.
  int memory() const;
  /// As many of that many cores as a round of training has tasks for. More would only spin.
  int helpfulThreads(int cores) const;

  std::string name;
  LearnerSettings settings;
  AlgorithmSettings own;
};

}  // namespace pilotage
