#include "config/document.h"
#include "sim/scenario.h"

namespace pilotage {

Spaces Scenario::spaces() const {
  Spaces all = stages[testStage]->spaces;
  for (const auto& each : stages) widenControls(all.controls, each->spaces.controls);
  return all;
}

Node Scenario::documentOf(const Stage& stage) const {
  const Node* changes = resolved.findPath("curriculum.stages." + stage.name + ".set");
  return changes != nullptr && changes->isMap() ? merge(resolved, expandPaths(*changes)) : resolved;
}

}  // namespace pilotage
