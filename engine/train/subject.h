#pragma once

#include <string>
#include <vector>

#include "sim/driver.h"
#include "train/contract.h"

namespace pilotage {

/// The policy of a run folder (its best), of a policy file, or of a study's name. Throws InputError.
PolicyFile findPolicy(const std::string& name);

/// The document of a scenario file, a shipped scenario, or a run folder (its current one). Throws InputError.
Node findDocument(const std::string& name);

/// A driver and the scenario that it plays in.
struct Subject {
  /// `policy` is as for `findPolicy`, or a baseline's name. An empty `scenario` means the policy's own.
  /// Throws InputError.
  static Subject find(const std::string& policy, const std::string& scenario,
                      const std::vector<std::string>& overrides);

  static Subject make(const std::string& policy, const std::optional<Node>& scenario,
                      const std::vector<std::string>& overrides);

  /// Throws InputError if the policy does not fit the stage.
  DriverFactory drivers(const Stage& stage) const;
  /// As `Contract::check`; nothing for a baseline.
  Problems check(const std::shared_ptr<const Stage>& stage) const;

  Scenario scenario;
  Problems warnings;
  std::shared_ptr<const Policy> policy;      ///< null for a baseline
  std::shared_ptr<const Contract> contract;  ///< of the policy
  DriverFactory baseline;
};

}  // namespace pilotage
