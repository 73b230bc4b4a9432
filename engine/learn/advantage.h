#pragma once

#include <span>

#include "base/spaces.h"

namespace pilotage {

/// Consecutive steps of several worlds. Each array is [step, world].
struct Trajectories {
  size_t worlds = 1;
  std::span<const float> rewards;
  std::span<const float> values;
  std::span<const float> nextValues;  ///< of the true next observation, also where an episode was cut short
  std::span<const Status> status;
};

/// Generalised advantage estimation (Schulman et al., 2016, eq. 16). No estimate reaches across a reset.
inline void estimateAdvantages(const Trajectories& steps, float discount, float lambda,
                               std::span<float> advantages) {
  for (size_t i = advantages.size(); i-- > 0;) {
    const Status status = steps.status[i];
    const float next = status == Status::Terminated ? 0 : steps.nextValues[i];
    const float later =
        status == Status::Running && i + steps.worlds < advantages.size() ? advantages[i + steps.worlds] : 0;
    advantages[i] =
        status == Status::Absent ? 0 : steps.rewards[i] + discount * (next + lambda * later) - steps.values[i];
  }
}

}  // namespace pilotage
