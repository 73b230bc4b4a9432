#include "judge/failure_stage.h"

#include <fmt/format.h>

#include "config/document.h"
#include "config/edits.h"
#include "config/values.h"
#include "drive/policy_driver.h"
#include "judge/evaluation.h"

namespace pilotage {
namespace {

constexpr int kEpisodesTried = 2000;
// Not the series that picks the best policy, which must stay untrained on.
constexpr uint32_t kSeriesOffset = 1U << 30;

Node failedEpisodes(const Recipe& recipe, const Policies& policies, Workers& workers) {
  const auto& stage = recipe.scenario.stages[recipe.scenario.validationStage];
  const uint32_t series = recipe.plan.seed ^ kSeriesOffset;
  const Evaluation trial = Evaluation::run({stage, EpisodeUse::Validation, series, kEpisodesTried},
                                           policyDriver(policies, *stage), workers);
  std::vector<Node> failed;
  for (size_t index = 0; index < trial.results.size(); ++index) {
    if (!trial.results[index].outcome().success) failed.push_back(toNode(static_cast<double>(index)));
  }
  if (failed.empty())
    throw InputError(fmt::format("the policy fails none of {} validation episodes, so there is nothing to train on",
                                 kEpisodesTried));
  return Node::map({{"series", Node::scalar(std::to_string(series))}, {"numbers", Node::list(std::move(failed))}});
}

}  // namespace

Recipe withFailureStage(const Recipe& recipe, const Policies& policies, Workers& workers) {
  const Scenario& scenario = recipe.scenario;
  const auto pathOf = [&](size_t stage) { return "curriculum.stages." + scenario.stages[stage]->name; };
  size_t lastTrained = 0;
  for (size_t stage = 0; stage < scenario.stages.size(); ++stage) {
    if (scenario.schedules[stage].trained && scenario.stages[stage]->pinnedSeeds.empty()) lastTrained = stage;
  }
  std::string name = "failures";
  while (std::ranges::count(scenario.stages, name, &Stage::name) > 0) name += "_again";

  Node document = scenario.resolved;
  const auto set = [&](const std::string& path, const std::string& value) {
    document = withValue(document, path, parseTyped({"", value}));
  };
  for (size_t stage = 0; stage < scenario.stages.size(); ++stage)
    set(pathOf(stage) + ".train", stage == lastTrained ? "true" : "false");
  set(pathOf(lastTrained) + ".promote", "{steps: 1}");
  document = withValue(document, "curriculum.test", Node::scalar(scenario.stages[scenario.testStage]->name));
  document =
      withValue(document, "curriculum.validate", Node::scalar(scenario.stages[scenario.validationStage]->name));
  const std::string added = "curriculum.stages." + name;
  set(added, "{mix: 0.7}");
  if (const Node* overrides = document.findPath(pathOf(scenario.validationStage) + ".set"))
    document = withValue(document, added + ".set", Node(*overrides));
  document = withValue(document, added + ".episodes", failedEpisodes(recipe, policies, workers));
  const std::string steps = std::to_string(std::max<int64_t>(1, recipe.plan.steps / 4));
  set("training.steps", steps);
  set("training.decay_steps", steps);
  return Recipe::compile(document);
}

}  // namespace pilotage
