#pragma once

#include "policy/policy.h"
#include "world/stage.h"

namespace pilotage {

/// Throws InputError, naming what differs, unless the policy's inputs and outputs are those of `offered`.
void requireFit(const Policy& policy, const Spaces& offered);
/// The same for each of a stage's groups that learn.
void requireFit(const Policies& policies, const Stage& stage);

/// Drives those groups. It must fit them.
SharedDriver policyDriver(const Policies& policies, const Stage& stage);
/// Drives one group that does not learn, whose spaces it must fit.
SharedDriver frozenDriver(const std::shared_ptr<const Policy>& policy, const Spaces& spaces);

}  // namespace pilotage
