#pragma once

#include "world/stage.h"

namespace pilotage {

/// The `driver` of a kind that learns.
inline const std::string kLearner = "learner";

/// Reads who drives each kind and which team it is in, from the kinds' sections, and sorts the vehicles into
/// groups. Each kind then has its place in its group's spaces, and its observer is complete.
void formGroups(std::span<Section> vehicles, Stage& stage);

}  // namespace pilotage
