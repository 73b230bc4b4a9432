#pragma once

#include <optional>

#include "config/section.h"

namespace pilotage {

/// A condition on a stage's own training episodes. Every measure that it gives must be met.
struct StageRule {
  static StageRule read(Section& section, bool promotes);

  std::optional<double> successRate;
  std::optional<double> meanReturn;
  int64_t steps = 0;  ///< spent in the stage
  int window = 0;     ///< the latest episodes, over which the measures are taken
};

/// How one stage is taught.
struct StageSchedule {
  static StageSchedule read(Section& section);

  bool trained = true;
  std::optional<StageRule> promote;
  std::optional<StageRule> demote;
  std::vector<uint64_t> seeds;  ///< of the only episodes to train on; empty for any
  double mix = 0;               ///< share of episodes from earlier stages, on entering
  int64_t fadeSteps = 0;
};

}  // namespace pilotage
