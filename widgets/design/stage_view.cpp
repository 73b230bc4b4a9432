#include "widgets/design/stage_view.h"

#include "config/document.h"
#include "config/edits.h"
#include "scenario/read_world.h"
#include "scenario/recipe.h"

namespace pilotage {
namespace {

std::shared_ptr<const Stage> groundOf(WorldSpec world) {
  std::erase_if(world.scattered, [](const ObstacleSpec& spec) { return spec.along.has_value(); });
  return std::make_shared<const Stage>(Stage{.world = std::move(world)});
}

std::shared_ptr<const Stage> readGround(const Node& document, ObstacleCache& cache) {
  Problems problems;
  SignalTable signals;
  Variation variation;
  Section root(document, problems);
  root.vary(&variation);
  Section section = root.section("world", {});
  WorldSpec world = readWorld(section, signals, {}, &cache);
  return hasErrors(problems) ? nullptr : groundOf(std::move(world));
}

}  // namespace

std::string overridesPath(const std::string& stage) {
  return "curriculum.stages." + stage + ".set";
}

Node overridesOf(const Node& document, const std::string& stage) {
  const Node* overrides = stage.empty() ? nullptr : document.findPath(overridesPath(stage));
  return overrides != nullptr && overrides->isMap() ? expandPaths(*overrides) : Node::map({});
}

std::vector<std::string> stageNames(const Node& document) {
  std::vector<std::string> names;

  for (const auto& [name, stage] : document.entriesAt("curriculum.stages")) {
    if (!stage.isNone() && name != kReplaceKey) names.push_back(name);
  }
  if (const Node* order = document.findPath("curriculum.order")) {
    std::ranges::stable_sort(
        names, {}, [&](const std::string& name) { return std::ranges::find(order->items(), name, &Node::text); });
  }
  return names;
}

StageView StageView::of(const Node& document, const std::string& stage, ObstacleCache* cache) {
  ObstacleCache fresh;
  if (cache == nullptr) cache = &fresh;
  StageView view{merge(document, overridesOf(document, stage))};
  // Without the other stages' overrides, one world is built and not one for each.
  Node single = view.written;
  for (const std::string& name : stageNames(document)) single = withoutValue(single, overridesPath(name));
  Recipe recipe = Recipe::read(single, {.declarations = &view.declarations, .obstacles = cache});
  const Scenario& scenario = recipe.scenario;
  view.problems = std::move(recipe.problems);
  view.resolved = scenario.resolved;
  view.signals = scenario.stages[0]->signals;
  const bool faulty = std::ranges::any_of(view.problems, [](const Problem& problem) {
    return problem.severity == Severity::Error &&
           (problem.path.starts_with("world") || problem.path.starts_with("vehicles."));
  });
  if (!faulty && !scenario.stages[0]->learners.empty()) view.stage = scenario.stages[0];
  view.ground = view.stage ? groundOf(view.stage->world) : readGround(view.written, *cache);
  cache->dropUnused();
  return view;
}

std::optional<Declaration> StageView::declarationAt(const std::string& path) const {
  const std::vector<Declaration> own = ObstacleCache::declarationsAround(written, path);
  const std::vector<Declaration>& all = own.empty() ? declarations : own;
  const auto found = std::ranges::find(all, path, &Declaration::path);
  return found == all.end() ? std::nullopt : std::optional(*found);
}

std::vector<Declaration> StageView::declarationsWithin(const std::string& path) const {
  std::vector<Declaration> within = ObstacleCache::declarationsAround(written, path);
  if (within.empty()) within = declarations;
  std::erase_if(within, [&](const Declaration& declared) { return !isWithin(declared.path, path); });
  return within;
}

}  // namespace pilotage
