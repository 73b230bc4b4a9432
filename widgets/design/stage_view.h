#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/stage.h"

namespace pilotage {

/// A document as one stage has it, compiled as far as its errors allow.
struct StageView {
  /// An empty name means the document with no stage's overrides.
  static StageView of(const Node& document, const std::string& stage);

  /// Null if there is none at that path.
  const Declaration* declarationAt(const std::string& path) const;

  Node written;   ///< with the stage's overrides
  Node resolved;  ///< and with every default
  std::vector<Declaration> declarations;
  Problems problems;
  SignalTable signals;
  std::shared_ptr<const Stage> stage;  ///< null if the vehicles or the task cannot be used
};

std::string overridesPath(const std::string& stage);
/// A stage's overrides as nested maps.
Node overridesOf(const Node& document, const std::string& stage);
/// In the order that they are taught.
std::vector<std::string> stageNames(const Node& document);

/// A stage with the world alone, for drawing a scenario that has no usable vehicle yet. Null if the world has
/// errors.
std::shared_ptr<const Stage> worldAlone(const Node& document);

}  // namespace pilotage
