#include "widgets/design/stage_view.h"

#include "config/document.h"
#include "config/edits.h"
#include "train/recipe.h"

namespace pilotage {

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

StageView StageView::of(const Node& document, const std::string& stage) {
  StageView view{merge(document, overridesOf(document, stage))};
  // Without the other stages' overrides, one world is built and not one for each.
  Node single = view.written;
  for (const std::string& name : stageNames(document)) single = withoutValue(single, overridesPath(name));
  const Scenario scenario = Recipe::declare(single, view.problems, view.declarations);
  view.resolved = scenario.resolved;
  view.signals = scenario.stages[0]->signals;
  const bool faulty = std::ranges::any_of(view.problems, [](const Problem& problem) {
    return problem.severity == Severity::Error &&
           (problem.path.starts_with("world") || problem.path.starts_with("vehicles."));
  });
  if (!faulty && !scenario.stages[0]->kindOfAgent.empty()) view.stage = scenario.stages[0];
  return view;
}

const Declaration* StageView::declarationAt(const std::string& path) const {
  const auto found = std::ranges::find(declarations, path, &Declaration::path);
  return found == declarations.end() ? nullptr : &*found;
}

std::shared_ptr<const Stage> worldAlone(const Node& document) {
  Problems problems;
  auto stage = std::make_shared<Stage>();
  Variation variation;
  Section root(document, problems);
  root.vary(&variation);
  Section world = root.section("world", {});
  stage->world = WorldSpec::read(world, stage->signals);
  stage->spaces.agents = 0;
  std::erase_if(stage->world.scattered, [](const ObstacleSpec& spec) { return spec.along.has_value(); });
  return hasErrors(problems) ? nullptr : stage;
}

}  // namespace pilotage
