#pragma once

#include <string>
#include <vector>

#include "sim/formulas.h"

namespace pilotage {

/// A way for an episode to end.
struct Outcome {
  std::string name;
  bool success = false;
  bool atTimeLimit = false;  ///< judged only on the last step, which still counts as cut short
  bool endsTeam = false;
};

/// The `task` section of a scenario: time, reward and the rules that end an episode.
struct Task {
  static Task read(Section& section, SignalTable& signals);

  int timeoutOutcome() const { return static_cast<int>(outcomes.size()) - 1; }

  double step = 1;  ///< s
  int maxSteps = 1;
  int frames = 1;
  bool useActions = true;
  bool sharedReward = false;
  std::vector<std::string> termNames;
  Formulas terms;
  std::vector<Outcome> outcomes;  ///< one for each end rule, then "timeout"
  Formulas endRules;
  std::vector<std::string> figureNames;
  Formulas figures;
  Formulas emergency;  ///< one, or none
};

}  // namespace pilotage
