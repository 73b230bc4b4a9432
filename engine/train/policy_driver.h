#pragma once

#include <memory>

#include "learn/policy.h"
#include "sim/driver.h"

namespace pilotage {

/// Drivers that play `policy` on `stage`. Throws InputError, naming what differs, if the policy does not fit.
DriverFactory policyDrivers(std::shared_ptr<const Policy> policy, const Stage& stage);

}  // namespace pilotage
