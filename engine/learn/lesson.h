#pragma once

#include <vector>

#include "base/spaces.h"

namespace pilotage {

/// One step of a teacher's episode, for one group of vehicles. Arrays are [agent, value], in physical units.
struct TaughtStep {
  std::vector<float> observations;
  std::vector<float> actions;
  StepBatch result;       ///< of a single world
  bool exemplary = true;  ///< to be imitated, and not only learned from
};

/// Whole episodes, one after another.
using Lesson = std::vector<TaughtStep>;

}  // namespace pilotage
