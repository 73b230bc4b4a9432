#include "train/subject.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "config/document.h"
#include "config/run_scenario.h"
#include "sim/baselines.h"
#include "train/policy_driver.h"
#include "train/recipe.h"
#include "train/run_folder.h"
#include "train/shipped_policies.h"

namespace pilotage {
namespace {

/// How frames are stacked and whether actions come from a table belong to the policy, wherever it plays.
Node suitedToPolicy(const Node& document, const Policy& policy) {
  return merge(
      document,
      nestAt("task", Node::map({{"frames", Node::scalar(std::to_string(policy.spaces.stack))},
                                {"use_actions", Node::scalar(policy.spaces.discrete() ? "true" : "false")}})));
}

}  // namespace

PolicyFile findPolicy(const std::string& name) {
  const RunFolder folder(name);
  const auto shipped = shippedPolicies().find(name);
  if (shipped != shippedPolicies().end() && !folder.holdsRun())
    return PolicyFile::parse(std::string(shipped->second), name);
  if (fs::is_directory(name)) {
    folder.readStatus();
    RunScenario(name).refuseHandEdit();
    return PolicyFile::read(folder.bestPolicy());
  }
  if (fs::exists(name)) return PolicyFile::read(name);
  std::vector<std::string> names;
  for (const auto& entry : shippedPolicies()) names.push_back(entry.first);
  for (const auto& entry : baselines()) names.push_back(entry.first);
  throw InputError(
      fmt::format("there is no run folder or policy file '{}', and the shipped policies and baselines are {}", name,
                  fmt::join(names, ", ")));
}

Node findDocument(const std::string& name) {
  return RunScenario::loadAny(name);
}

Subject Subject::find(const std::string& policy, const std::string& scenario,
                      const std::vector<std::string>& overrides) {
  return make(policy, scenario.empty() ? std::nullopt : std::optional(findDocument(scenario)), overrides);
}

Subject Subject::make(const std::string& policy, const std::optional<Node>& scenario,
                      const std::vector<std::string>& overrides) {
  Subject subject;
  Node document;
  if (const auto found = baselines().find(policy); found != baselines().end()) {
    if (!scenario) throw InputError(fmt::format("the baseline '{}' needs a scenario; add --scenario", policy));
    subject.baseline = found->second;
    document = *scenario;
  } else {
    subject.contract = std::make_shared<const Contract>(Contract::of(findPolicy(policy), policy));
    subject.policy = subject.contract->policy();
    subject.scenario = subject.contract->scenario();
    document = scenario ? suitedToPolicy(*scenario, *subject.policy) : subject.scenario.resolved;
    if (overrides.empty() && document == subject.scenario.resolved) return subject;
  }
  subject.scenario = Scenario::compile(withOverrides(document, overrides), subject.warnings, Recipe::checkTraining);
  if (hasErrors(subject.warnings)) throw ScenarioError(subject.warnings);
  return subject;
}

Problems Subject::check(const std::shared_ptr<const Stage>& stage) const {
  return contract ? contract->check(scenario, stage) : Problems();
}

DriverFactory Subject::drivers(const Stage& stage) const {
  return policy ? policyDrivers(policy, stage) : baseline;
}

}  // namespace pilotage
