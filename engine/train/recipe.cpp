#include "train/recipe.h"

#include "config/document.h"
#include "config/edits.h"
#include "config/yaml.h"

namespace pilotage {
namespace {

Plan readPlan(Section& training) {
  Plan plan;
  plan.seed = training.count("seed", 0, {0, 2147483647}, "The same seed gives the same weights.");
  plan.steps =
      training.integer("steps", 1'000'000, {1, 1e12}, "Where the run ends. A step is one decision of one world.");
  plan.logEvery = training.integer("log_every", 5000, {1, 1e12}, "Steps between rows of metrics.");
  plan.milestoneEvery =
      training.integer("milestone_every", 500'000, kAnySteps, "Steps between kept policies; 0 for none.");
  Section validation = training.section("validation", "Trials without exploring, which pick the best policy.");
  plan.validateEvery =
      validation.integer("every", 100'000, {1, 1e12}, "Steps between validations; one also ends the run.");
  plan.validationEpisodes = validation.count("episodes", 100, {1, 1e6}, "Episodes in each.");
  return plan;
}

/// An algorithm that sets continuous controls passes over the vehicles' tables of actions.
Node suitedToAlgorithm(const Node& document, const std::string& algorithm) {
  const std::optional<bool> discrete = Algorithm::needsDiscrete(algorithm);
  const Node* task = document.find("task");
  if (!discrete || (task != nullptr && !task->isMap())) return document;
  return merge(document, nestAt("task.use_actions", Node::scalar(*discrete ? "true" : "false")));
}

Node suitedToAlgorithm(const Node& document) {
  const Node* algorithm = document.findPath("training.algorithm");
  return algorithm != nullptr ? suitedToAlgorithm(document, algorithm->text()) : document;
}

Recipe readRecipe(const Node& document) {
  Recipe recipe;
  const auto readTraining = [&](Section& training, const Spaces* spaces) {
    recipe.plan = readPlan(training);
    recipe.algorithm = Algorithm::read(training, spaces);
  };
  recipe.scenario = Scenario::compile(document, recipe.warnings, readTraining);
  if (hasErrors(recipe.warnings)) throw ScenarioError(recipe.warnings);
  return recipe;
}

}  // namespace

Scenario Recipe::declare(const Node& document, Problems& problems, std::vector<Declaration>& declarations) {
  const auto readTraining = [](Section& training, const Spaces* spaces) {
    readPlan(training);
    Algorithm::read(training, spaces);
  };
  return Scenario::compile(suitedToAlgorithm(document), problems, readTraining, &declarations);
}

Recipe Recipe::compile(const Node& document) {
  Recipe recipe = readRecipe(suitedToAlgorithm(document));
  // A default algorithm is known only now. The resolved document names it, and so must suit it too.
  const Node& resolved = recipe.scenario.resolved;
  if (suitedToAlgorithm(resolved, recipe.algorithm.name) == resolved) return recipe;
  return readRecipe(suitedToAlgorithm(document, recipe.algorithm.name));
}

Recipe Recipe::load(const std::string& fileOrName, const std::vector<std::string>& overrides) {
  return compile(withOverrides(loadDocument(fileOrName), overrides));
}

void Recipe::checkTraining(Section& training, const Spaces* /*spaces*/) {
  readPlan(training);
  Algorithm::read(training, nullptr);
}

Recipe Recipe::withScenario(const Node& document) const {
  return compile(withValue(document, "training", *scenario.resolved.find("training")));
}

std::string Recipe::whyNotLive(const Recipe& edited) const {
  const Spaces now = scenario.spaces();
  const Spaces wanted = edited.scenario.spaces();
  if (std::string mismatch = describeMismatch(now, wanted); !mismatch.empty()) return mismatch;
  if (now.agents != wanted.agents) return "the size of the team differs";
  if (now.segments != wanted.segments) return "a sensor's range or scaling differs";
  if (now.controls != wanted.controls || now.actions != wanted.actions) return "the actions or their limits differ";
  const auto settingsOf = [](const Recipe& recipe) {
    return recipe.scenario.resolved.find("training")->without("seed").without("steps");
  };
  return difference(settingsOf(*this), settingsOf(edited)).entries().empty() ? "" : "the training settings differ";
}

std::string Recipe::resolvedText() const {
  return "# Resolved by Pilotage " PILOTAGE_VERSION ", with every default written in.\n" +
         emitYaml(scenario.resolved);
}

}  // namespace pilotage
