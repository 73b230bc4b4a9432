#include "scenario/stage_document.h"

#include <fmt/format.h>

#include "config/document.h"
#include "config/edits.h"

namespace pilotage {

StageDocument::StageDocument(const Node& document, const Scenario& scenario, const Stage& stage)
    : stageName_(scenario.stages.size() == 1 ? "" : stage.name) {
  const Node* overrides = document.findPath("curriculum.stages." + stage.name + ".set");
  node_ = overrides != nullptr ? merge(document, expandPaths(*overrides)) : document;
}

Problem StageDocument::problem(const std::string& path, const std::string& message, Severity severity) const {
  std::string known = path;
  while (!known.empty() && node_.findPath(known) == nullptr) known = parentPath(known);
  const bool general = stageName_.empty() || path.starts_with("curriculum");
  return Problem::at((known.empty() ? node_ : *node_.findPath(known)).origin(), path,
                     general ? message : fmt::format("{} (in stage '{}')", message, stageName_), severity);
}

std::string sensorPath(const Stage& stage, const AgentGroup& group, const Segment& segment) {
  for (const int kind : group.kinds) {
    for (const ObservationBuilder::Input& input : stage.kinds[kind].observer.inputs()) {
      if (std::ranges::count(input.encoder->segments(), segment.name, &Segment::name) > 0)
        return "vehicles." + stage.kinds[kind].name + ".sensors." + input.sensor;
    }
  }
  return "vehicles";
}

}  // namespace pilotage
