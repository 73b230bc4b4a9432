#pragma once

#include "base/workers.h"
#include "scenario/recipe.h"

namespace pilotage {

/// A recipe that goes on from `policies`, with a stage made of the validation episodes that it fails. That stage
/// gives a share of the episodes, and the last stage that was trained before gives the rest. The run is a quarter
/// as long. Throws InputError if the policy fails none.
Recipe withFailureStage(const Recipe& recipe, const Policies& policies, Workers& workers);

}  // namespace pilotage
