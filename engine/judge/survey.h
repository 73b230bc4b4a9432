#pragma once

#include "base/workers.h"
#include "scenario/recipe.h"

namespace pilotage {

/// How a run brings a scenario's numbers to the sizes that networks learn well from. Both are by group that learns.
struct Scales {
  std::vector<Spaces> spaces;
  std::vector<double> rewardUnits;
};

/// Measures the spans and the units of reward that the recipe leaves open, in a few dozen episodes of heading for
/// the goal and of wandering. Neither the run's seed nor the number of workers changes the result, and multiplying
/// every reward multiplies the units alone.
Scales surveyScales(const Recipe& recipe, Workers& workers);

/// What policies of the recipe hold in place of the spans and the unit that it leaves open, as "PATH=VALUE".
std::vector<std::string> measuredSettings(const Recipe& recipe, const Policies& policies);

}  // namespace pilotage
