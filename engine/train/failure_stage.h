#pragma once

#include "base/workers.h"
#include "train/recipe.h"

namespace pilotage {

/// A recipe that goes on from `policy`, with a stage made of the validation episodes that it fails. That stage
/// gives a share of the episodes, and the last stage that was trained before gives the rest. The run is a quarter
/// as long. Throws InputError if the policy fails none.
Recipe withFailureStage(const Recipe& recipe, const std::shared_ptr<const Policy>& policy, Workers& workers);

}  // namespace pilotage
