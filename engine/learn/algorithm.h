#pragma once

#include <functional>
#include <memory>

#include "learn/learner.h"

namespace pilotage {

struct LearnerFactory {
  std::function<std::unique_ptr<Learner>(LearnerContext)> make;
  int rollout = 0;  ///< rounds that it keeps whole, if it has no replay
  int memory = 0;   ///< of a recurrent policy
};

/// The algorithm that a `training` section chooses, with all its settings.
struct Algorithm {
  /// Reports settings that cannot work with `spaces`, if they are given.
  static Algorithm read(Section& training, const Spaces* spaces);
  /// Whether the algorithm of that name needs a table of actions, or needs the controls; nothing if either will do.
  static std::optional<bool> needsDiscrete(const std::string& name);

  std::unique_ptr<Learner> makeLearner(const Spaces& spaces, uint64_t seed, Workers& workers,
                                       const std::string& device = kCpu) const {
    return factory.make({spaces, settings, seed, {&workers, device, settings.precision}});
  }

  std::string name;
  LearnerSettings settings;
  LearnerFactory factory;
};

}  // namespace pilotage
