#pragma once

#include "scenario/scenario.h"

namespace pilotage {

/// A document as one stage has it, for reporting problems that are found by playing that stage.
class StageDocument {
 public:
  StageDocument(const Node& document, const Scenario& scenario, const Stage& stage);

  const Node& node() const { return node_; }
  /// At the line where `path` was written, or else what holds it. It names the stage if there are several.
  Problem problem(const std::string& path, const std::string& message, Severity severity) const;

 private:
  Node node_;
  std::string stageName_;  // empty for a scenario's only stage
};

/// The path of the sensor that gives a segment of a group's observation.
std::string sensorPath(const Stage& stage, const AgentGroup& group, const Segment& segment);

}  // namespace pilotage
