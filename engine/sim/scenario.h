#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/lesson.h"
#include "sim/stage.h"

namespace pilotage {

/// A compiled document: every stage, and how each is taught.
struct Scenario {
  /// Reads the `training` section, which the simulator knows nothing of. `spaces` is null if there are errors.
  using TrainingReader = std::function<void(Section& training, const Spaces* spaces)>;

  /// Adds every problem that it finds to `problems`. The result is usable only if none is an error. Unless it is
  /// asked for `declarations`, it also draws a few episodes of each stage.
  static Scenario compile(const Node& document, Problems& problems, const TrainingReader& readTraining = {},
                          std::vector<Declaration>* declarations = nullptr);

  /// Throws InputError, with the nearest name, if there is no such stage. An empty name means the test stage.
  const std::shared_ptr<const Stage>& stage(const std::string& wanted = {}) const;
  /// Of a policy that serves every stage: the test stage's scaling and table of actions, and limits on the controls
  /// that cover all stages. A stage cuts the controls to its own.
  Spaces spaces() const;
  /// The resolved document with a stage's own changes made.
  Node documentOf(const Stage& stage) const;

  std::string name;
  std::string title;
  std::string summary;
  std::vector<std::shared_ptr<const Stage>> stages;
  std::vector<Lesson> lessons;  ///< one for each stage
  int testStage = 0;
  int validationStage = 0;
  Node resolved;  ///< the document with every default written in
};

}  // namespace pilotage
