#include "train/subject.h"

#include <fmt/format.h>

#include "config/document.h"
#include "sim/baselines.h"
#include "train/policy_driver.h"
#include "train/recipe.h"
#include "train/run_folder.h"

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
  if (fs::is_directory(name)) {
    folder.readStatus();
    return PolicyFile::read(folder.bestPolicy());
  }
  if (fs::exists(name)) return PolicyFile::read(name);
  std::vector<std::string> names;
  for (const auto& entry : baselines()) names.push_back(entry.first);
  throw InputError(fmt::format("there is no run folder or policy file '{}', and the baselines are {}", name,
                               fmt::join(names, ", ")));
}

Node findDocument(const std::string& name) {
  const RunFolder folder(name);
  return loadDocument(folder.holdsRun() ? folder.scenarioFile().string() : name);
}

Subject Subject::find(const std::string& policy, const std::string& scenario,
                      const std::vector<std::string>& overrides) {
  Subject subject;
  Node document;
  if (const auto found = baselines().find(policy); found != baselines().end()) {
    if (scenario.empty())
      throw InputError(fmt::format("the baseline '{}' needs a scenario; add --scenario", policy));
    subject.baseline = found->second;
    document = findDocument(scenario);
  } else {
    const PolicyFile file = findPolicy(policy);
    subject.policy = file.policy;
    document = scenario.empty() ? parseDocument({policy + " (its scenario)", file.scenario})
                                : suitedToPolicy(findDocument(scenario), *file.policy);
  }
  subject.scenario = Scenario::compile(withOverrides(document, overrides), subject.warnings, Recipe::checkTraining);
  if (hasErrors(subject.warnings)) throw ScenarioError(subject.warnings);
  return subject;
}

DriverFactory Subject::drivers(const Stage& stage) const {
  return policy ? policyDrivers(policy, stage) : baseline;
}

}  // namespace pilotage
