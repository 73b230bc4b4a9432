#pragma once

#include <string>
#include <vector>

#include "hyperparameters/algorithm.h"
#include "policy/policy.h"
#include "scenario/scenario.h"

namespace pilotage {

class ObstacleCache;

/// How long a run goes on, and what it keeps. None of it but the seed changes what is learned at a given step.
struct RunPlan {
  uint32_t seed = 0;
  int64_t steps = 0;
  int64_t logEvery = 0;
  int64_t validateEvery = 0;
  int validationEpisodes = 0;
  int64_t milestoneEvery = 0;
  bool stopsByItself = false;
  int64_t patience = 0;  ///< steps
};

/// What a document is compiled for.
struct Purpose {
  bool trains = true;  ///< so the algorithm must suit the vehicles and the computer
  Policies policies;   ///< that will play it, whose stack of frames and kind of action it then has
  /// If given, gets all that the document can hold, and no episode is drawn. For an editor.
  std::vector<Declaration>* declarations = nullptr;
  ObstacleCache* obstacles = nullptr;  ///< likewise for an editor
};

/// A whole scenario document, compiled: what to learn and how.
struct Recipe {
  /// The one way to compile a document, for the window, the commands and Python. It goes as far as its errors
  /// allow, and leaves them among `problems`. The result is usable only if there are none.
  static Recipe read(const Node& written, const Purpose& purpose = {});
  /// The same, but throws ScenarioError with every problem if any is an error.
  static Recipe compile(const Node& document, const Purpose& purpose = {});
  /// From a file or a shipped scenario's name, with "PATH=VALUE" overrides, to train. Throws InputError.
  static Recipe load(const std::string& fileOrName, const std::vector<std::string>& overrides = {});

  /// Another document's world, vehicles, task and curriculum, with this recipe's training. Throws ScenarioError.
  Recipe withScenario(const Node& document) const;
  /// With every training setting left open but the algorithm and the team's control.
  Recipe unpinned() const;
  /// With the shape of that policy's networks, where the document leaves it open.
  Recipe suitedTo(const Policy& start) const;
  /// Those of `chosen` that its algorithm uses, as "PATH=VALUE" overrides that would pin them.
  std::vector<std::string> choices() const;
  /// Why a run of this recipe cannot go on as `edited`; empty if it can. The seed, the end and the settings that
  /// `edited` leaves open may differ.
  std::string whyNotLive(const Recipe& edited) const;

  /// The document with every default written in, which compiles to the same recipe in any later release.
  std::string resolvedText() const;

  Scenario scenario;
  Algorithm algorithm;
  RunPlan plan;
  Node chosen;  ///< the settings under `training` that the document leaves open, and that follow from its task
  Problems problems;
};

}  // namespace pilotage
