#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scenario/obstacle_cache.h"
#include "world/stage.h"

namespace pilotage {

/// A document as one stage has it, compiled as far as its errors allow.
struct StageView {
  /// An empty name means the document with no stage's overrides.
  static StageView of(const Node& document, const std::string& stage, ObstacleCache* cache = nullptr);

  std::optional<Declaration> declarationAt(const std::string& path) const;
  /// Those at a path and below it, without any single obstacle's unless the path is within one.
  std::vector<Declaration> declarationsWithin(const std::string& path) const;

  Node written;                           ///< with the stage's overrides
  Node resolved;                          ///< and with every default
  std::vector<Declaration> declarations;  ///< but for single obstacles'
  Problems problems;
  SignalTable signals;
  std::shared_ptr<const Stage> stage;  ///< null if the vehicles or the task cannot be used
  /// The world alone, to draw when there is no usable vehicle or no room for it. Null if the world has errors.
  std::shared_ptr<const Stage> ground;
};

std::string overridesPath(const std::string& stage);
/// A stage's overrides as nested maps.
Node overridesOf(const Node& document, const std::string& stage);
/// In the order that they are taught.
std::vector<std::string> stageNames(const Node& document);

}  // namespace pilotage
