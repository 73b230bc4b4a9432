#pragma once

#include <string>
#include <vector>

#include "formats/policy_file.h"
#include "sim/driver.h"
#include "sim/scenario.h"

namespace pilotage {

/// The policy of a run folder (its best) or of a policy file. Throws InputError.
PolicyFile findPolicy(const std::string& name);

/// The document of a scenario file, a shipped scenario, or a run folder. Throws InputError.
Node findDocument(const std::string& name);

/// A driver and the scenario that it plays in.
struct Subject {
  /// `policy` is as for `findPolicy`, or a baseline's name. An empty `scenario` means the policy's own.
  /// Throws InputError.
  static Subject find(const std::string& policy, const std::string& scenario,
                      const std::vector<std::string>& overrides);

  /// Throws InputError if the policy does not fit the stage.
  DriverFactory drivers(const Stage& stage) const;

  Scenario scenario;
  Problems warnings;
  std::shared_ptr<const Policy> policy;  ///< null for a baseline
  DriverFactory baseline;
};

}  // namespace pilotage
