#include "scenario/recipe.h"

#include "config/document.h"
#include "config/edits.h"
#include "config/values.h"
#include "config/yaml.h"
#include "scenario/curriculum_reader.h"
#include "scenario/read_stage.h"
#include "scenario/settling.h"
#include "scenario/training_defaults.h"
#include "world/episode.h"

namespace pilotage {
namespace {

constexpr uint32_t kTrialEpisodes = 4;
// Far fewer than a real episode gets, so a stage that passes the trial does not run out of room hours later.
constexpr int kTrialAttempts = 10;

RunPlan readPlan(Section& training) {
  RunPlan plan;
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
  Section stop = training.section("stop", "How a run ends before its steps are used up.");
  plan.stopsByItself = stop.flag("by_itself", false,
                                 "Whether it stops once validation stays at its ceiling, or flat. By default it "
                                 "does unless `steps` is given.");
  plan.patience =
      stop.integer("patience", 1'000'000, {1, 1e12},
                   "Steps without a gain that count as flat. A long run waits for a third of its steps.");
  return plan;
}

/// The document's unknown keys are found last, after each stage has already met them.
void dropRepeats(Problems& problems) {
  Problems kept;
  addNewProblems({problems.rbegin(), problems.rend()}, {}, kept);
  problems.assign(kept.rbegin(), kept.rend());
}

/// Some faults, such as a start with no room, show only when an episode is drawn.
void tryEpisodes(const Scenario& scenario, Problems& problems) {
  for (const auto& stage : scenario.stages) {
    try {
      for (uint32_t i = 0; i < kTrialEpisodes; ++i)
        Episode::draw(stage, episodeSeed(EpisodeUse::Display, 0, i), kTrialAttempts);
    } catch (const ScenarioError& error) {
      addNewProblems(error.problems(), scenario.stages.size() > 1 ? stage->name : "", problems);
    }
  }
}

void readHeading(Section& root, Scenario& scenario) {
  root.count("format", kScenarioFormat, {kScenarioFormat, kScenarioFormat}, "The version of this file format.");
  scenario.name =
      root.text("name", "scenario", "A short name for runs. It is the file's name unless the file gives one.");
  scenario.title = root.text("title", scenario.name, "The heading in the gallery.");
  scenario.summary = root.text("summary", "", "A sentence on what is learned.");
  root.raw("on_import", "Changes, by path, that `import-map` makes along with the walls.");
}

void checkAlgorithm(Recipe& recipe, const Section& training) {
  const std::vector<Spaces> spaces = recipe.scenario.spaces();
  for (size_t group = 0; group < spaces.size(); ++group) {
    const size_t before = recipe.problems.size();
    recipe.algorithm.check(spaces[group], training);
    if (spaces.size() == 1) continue;
    for (Problem& problem : std::span(recipe.problems).subspan(before))
      problem.message +=
          fmt::format(" (for the kind of vehicle '{}')", recipe.scenario.stage()->groups[group].name);
  }
}

std::string whyPolicyCannotGoOn(const Spaces& now, const Spaces& wanted) {
  if (std::string mismatch = describeMismatch(now, wanted); !mismatch.empty()) return mismatch;
  if (now.agents != wanted.agents) return "the size of the team differs";
  if (now.segments != wanted.segments) return "a sensor's range or scaling differs";
  if (now.controls != wanted.controls || now.actions != wanted.actions) return "the actions or their limits differ";
  return {};
}

}  // namespace

Recipe Recipe::read(const Node& written, const Purpose& purpose) {
  const Node document = settled(written, purpose);
  Recipe recipe;
  Section root(document, recipe.problems, purpose.declarations);
  readHeading(root, recipe.scenario);
  const Stage base = readStage(root, purpose.obstacles);
  CurriculumReader curriculum(document, base, recipe.scenario);
  curriculum.read(root.section("curriculum", "Stages that lead from an easy task to the whole one."));

  Section training = root.section("training", "The algorithm and its settings.");
  const Node suggested =
      suggestTraining(recipe.scenario, training.node(), algorithmOf(document), !hasErrors(recipe.problems));
  training.suggest(suggested);
  recipe.chosen = withoutPathsOf(suggested, training.node());
  recipe.plan = readPlan(training);
  recipe.algorithm = Algorithm::read(training, hasTableOfActions(document));
  if (purpose.trains && !hasErrors(recipe.problems)) checkAlgorithm(recipe, training);

  recipe.scenario.resolved = curriculum.resolve(root.finish());
  dropRepeats(recipe.problems);
  if (!hasErrors(recipe.problems) && purpose.declarations == nullptr) tryEpisodes(recipe.scenario, recipe.problems);
  return recipe;
}

Recipe Recipe::compile(const Node& document, const Purpose& purpose) {
  Recipe recipe = read(document, purpose);
  if (hasErrors(recipe.problems)) throw ScenarioError(recipe.problems);
  return recipe;
}

Recipe Recipe::load(const std::string& fileOrName, const std::vector<std::string>& overrides) {
  return compile(withOverrides(loadDocument(fileOrName), overrides));
}

Recipe Recipe::withScenario(const Node& document) const {
  return compile(withValue(document, "training", *scenario.resolved.find("training")));
}

Recipe Recipe::unpinned() const {
  const Node& training = *scenario.resolved.find("training");
  const Node kept = Node::map({{"algorithm", *training.find("algorithm")}, {"team", *training.find("team")}});
  return compile(withValue(scenario.resolved, "training", kept), {.trains = false});
}

Recipe Recipe::suitedTo(const Policy& start) const {
  std::vector<Node> widths;
  for (const LayerLayout& layer : start.network.layers()) widths.push_back(toNode(layer.width));
  widths.pop_back();
  Node shape = Node::map({});
  if (chosen.find("hidden") != nullptr) shape = withValue(shape, "hidden", Node::list(std::move(widths)));
  if (chosen.findPath("sac.critic_norm") != nullptr && start.critic)
    shape = withValue(shape, "sac.critic_norm",
                      Node::scalar(start.critic->network.layers()[0].normalised ? "true" : "false"));
  if (merge(chosen, shape) == chosen) return *this;
  Recipe suited = compile(merge(scenario.resolved, nestAt("training", shape)));
  suited.chosen = merge(chosen, shape);
  return suited;
}

std::vector<std::string> Recipe::choices() const {
  Node used = algorithm.name == "sac" ? chosen : chosen.without("sac");
  if (algorithm.rollout() > 0) used = used.without("replay");
  if (!plan.stopsByItself) used = used.without("stop");
  return assignmentsOf(used, "training");
}

std::string Recipe::whyNotLive(const Recipe& edited) const {
  const std::vector<Spaces> now = scenario.spaces();
  const std::vector<Spaces> wanted = edited.scenario.spaces();
  if (now.size() != wanted.size()) return "other kinds of vehicle learn";
  for (size_t group = 0; group < now.size(); ++group) {
    if (std::string reason = whyPolicyCannotGoOn(now[group], wanted[group]); !reason.empty()) return reason;
  }

  const auto settingsOf = [&](const Recipe& recipe) {
    return withoutPathsOf(*recipe.scenario.resolved.find("training"), edited.chosen)
        .without("seed")
        .without("steps")
        .without("stop");
  };
  return difference(settingsOf(*this), settingsOf(edited)).entries().empty() ? "" : "the training settings differ";
}

std::string Recipe::resolvedText() const {
  return "# Resolved by Pilotage " PILOTAGE_VERSION ", with every default written in.\n" +
         emitYaml(scenario.resolved);
}

}  // namespace pilotage
