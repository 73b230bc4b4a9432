#include "scenario/scenario.h"

#include <fmt/format.h>

#include "config/document.h"

namespace pilotage {

const std::shared_ptr<const Stage>& Scenario::stage(const std::string& wanted) const {
  if (wanted.empty()) return stages[testStage];
  for (const auto& candidate : stages) {
    if (candidate->name == wanted) return candidate;
  }
  throw InputError(fmt::format("unknown stage '{}'; {}", wanted, suggestName(wanted, stageNames())));
}

std::vector<std::string> Scenario::stageNames() const {
  std::vector<std::string> names(stages.size());
  std::ranges::transform(stages, names.begin(), &Stage::name);
  return names;
}

std::vector<Spaces> Scenario::spaces() const {
  std::vector<Spaces> all;
  for (const AgentGroup& group : stages[testStage]->learningGroups()) all.push_back(group.spaces);
  for (const auto& each : stages) {
    for (size_t group = 0; group < all.size(); ++group)
      widenControls(all[group].controls, each->groups[group].spaces.controls);
  }
  return all;
}

Node Scenario::documentOf(const Stage& stage) const {
  const Node* changes = resolved.findPath("curriculum.stages." + stage.name + ".set");
  return changes != nullptr && changes->isMap() ? merge(resolved, expandPaths(*changes)) : resolved;
}

}  // namespace pilotage
