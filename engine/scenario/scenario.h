#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scenario/stage_schedule.h"
#include "world/stage.h"

namespace pilotage {

/// Every stage of a compiled document, and how each is taught. `Recipe` makes one.
struct Scenario {
  /// Throws InputError, with the nearest name, if there is no such stage. An empty name means the test stage.
  const std::shared_ptr<const Stage>& stage(const std::string& wanted = {}) const;
  std::vector<std::string> stageNames() const;
  /// By group that learns, of a policy that serves every stage: the test stage's scaling and table of actions, and
  /// limits on the controls that cover all stages. A stage cuts the controls to its own.
  std::vector<Spaces> spaces() const;
  /// The resolved document with a stage's own changes made.
  Node documentOf(const Stage& stage) const;

  std::string name;
  std::string title;
  std::string summary;
  std::vector<std::shared_ptr<const Stage>> stages;
  std::vector<StageSchedule> schedules;  ///< one for each stage
  int testStage = 0;
  int validationStage = 0;
  Node resolved;  ///< the document with every default written in
};

}  // namespace pilotage
