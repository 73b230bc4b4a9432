#include "judge/deployment.h"

#include <fmt/format.h>

#include "config/document.h"
#include "config/run_scenario.h"
#include "drive/baselines.h"
#include "drive/policy_driver.h"
#include "scenario/recipe.h"

namespace pilotage {
namespace {

Contract findContract(const std::string& name) {
  try {
    return Contract::of(PolicyFile::find(name), name);
  } catch (const UnknownPolicy& error) {
    throw InputError(fmt::format("{}; the baselines are {}", error.what(), baselineNames()));
  }
}

}  // namespace

Node findDocument(const std::string& name) {
  return RunScenario::loadAny(name);
}

Deployment Deployment::find(const std::string& policy, const std::string& scenario,
                            const std::vector<std::string>& overrides) {
  return make(policy, scenario.empty() ? std::nullopt : std::optional(findDocument(scenario)), overrides);
}

Deployment Deployment::make(const std::string& policy, const std::optional<Node>& scenario,
                            const std::vector<std::string>& overrides) {
  Deployment deployment;
  if (const auto found = baselines().find(policy); found != baselines().end()) {
    if (!scenario) throw InputError(fmt::format("the baseline '{}' needs a scenario; add --scenario", policy));
    deployment.baseline = found->second;
  } else {
    deployment.contract = std::make_shared<const Contract>(findContract(policy));
    deployment.policies = deployment.contract->policies();
    deployment.scenario = deployment.contract->scenario();
  }
  const Node document = withOverrides(scenario.value_or(deployment.scenario.resolved), overrides);
  if (deployment.contract && document == deployment.scenario.resolved) return deployment;
  Recipe recipe = Recipe::compile(document, {.trains = false, .policies = deployment.policies});
  deployment.scenario = std::move(recipe.scenario);
  deployment.warnings = std::move(recipe.problems);
  std::ranges::copy(Contract::checkFrozenDrivers(deployment.scenario), std::back_inserter(deployment.warnings));
  return deployment;
}

Problems Deployment::check(const std::shared_ptr<const Stage>& stage) const {
  return contract ? contract->check(scenario, stage) : Problems();
}

SharedDriver Deployment::driver(const Stage& stage) const {
  return contract ? policyDriver(policies, stage) : baseline;
}

}  // namespace pilotage
