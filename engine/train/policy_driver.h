#pragma once

#include <memory>

#include "learn/policy.h"
#include "sim/driver.h"

namespace pilotage {

/// Throws InputError, naming what differs, unless the policy's inputs and outputs are those of `offered`.
void requireFit(const Policy& policy, const Spaces& offered);

/// Drivers that play `policy` on `stage`, which it must fit.
DriverFactory policyDrivers(std::shared_ptr<const Policy> policy, const Stage& stage);

}  // namespace pilotage
