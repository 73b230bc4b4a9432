#pragma once

#include "scenario/scenario.h"

namespace pilotage {

/// The steps that a good episode of the stage is likely to take, from its distances, speeds and time limit.
double expectedSteps(const Stage& stage);

/// The settings under `training` that follow from a scenario's test stage, and from those that are `written`. If
/// the scenario is not `sound`, they are those of a middling task.
Node suggestTraining(const Scenario& scenario, const Node& written, const std::string& algorithm, bool sound);

}  // namespace pilotage
