#pragma once

#include <string>
#include <vector>

#include "learn/algorithm.h"
#include "sim/scenario.h"

namespace pilotage {

/// How long a run goes on, and what it keeps. None of it but the seed changes what is learned at a given step.
struct Plan {
  uint32_t seed = 0;
  int64_t steps = 0;
  int64_t logEvery = 0;
  int64_t validateEvery = 0;
  int validationEpisodes = 0;
  int64_t milestoneEvery = 0;
};

/// A whole scenario document, compiled: what to learn and how.
struct Recipe {
  /// Throws ScenarioError with every problem if any is an error.
  static Recipe compile(const Node& document);
  /// Lists what a document can hold, and compiles it as far as its errors allow, without drawing any episode.
  static Scenario declare(const Node& document, Problems& problems, std::vector<Declaration>& declarations);
  /// From a file or a shipped scenario's name, with "PATH=VALUE" overrides. Throws InputError.
  static Recipe load(const std::string& fileOrName, const std::vector<std::string>& overrides = {});
  /// A reader of `training` for uses that do not train: it reports faulty keys, and asks nothing of the spaces.
  static void checkTraining(Section& training, const Spaces* spaces);

  /// Another document's world, vehicles, task and curriculum, with this recipe's training. Throws ScenarioError.
  Recipe withScenario(const Node& document) const;
  /// Why a run of this recipe cannot go on as `edited`; empty if it can. The seed and the steps may differ.
  std::string whyNotLive(const Recipe& edited) const;

  /// The document with every default written in, which compiles to the same recipe in any later release.
  std::string resolvedText() const;

  Scenario scenario;
  Algorithm algorithm;
  Plan plan;
  Problems warnings;
};

}  // namespace pilotage
