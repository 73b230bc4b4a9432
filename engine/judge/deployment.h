#pragma once

#include <string>
#include <vector>

#include "judge/contract.h"
#include "world/driver.h"

namespace pilotage {

/// The document of a scenario file, a shipped scenario, or a run folder (its current one). Throws InputError.
Node findDocument(const std::string& name);

/// A driver and the scenario that it plays in.
struct Deployment {
  /// `policy` is as for `PolicyFile::find`, or a baseline's name. An empty `scenario` means the policy's own.
  /// Throws InputError.
  static Deployment find(const std::string& policy, const std::string& scenario,
                         const std::vector<std::string>& overrides);

  static Deployment make(const std::string& policy, const std::optional<Node>& scenario,
                         const std::vector<std::string>& overrides);

  /// Throws InputError if the policy does not fit the stage.
  SharedDriver driver(const Stage& stage) const;
  /// As `Contract::check`; nothing for a baseline.
  Problems check(const std::shared_ptr<const Stage>& stage) const;

  Scenario scenario;
  Problems warnings;
  Policies policies;                         ///< none for a baseline
  std::shared_ptr<const Contract> contract;  ///< of those
  SharedDriver baseline;
};

}  // namespace pilotage
