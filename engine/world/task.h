#pragma once

#include <string>
#include <vector>

#include "formulas/formulas.h"

namespace pilotage {

/// A way for an episode to end.
struct Outcome {
  std::string name;
  bool success = false;
  bool atTimeLimit = false;  ///< judged only on the last step, which still counts as cut short
  bool endsTeam = false;
};

/// What pays a vehicle, and what ends its episode.
struct Rules {
  Formulas terms;
  int firstTerm = 0;  ///< among the task's `termNames`
  Formulas ends;
  int firstOutcome = 0;  ///< among its `outcomes`
};

/// The `task` section of a scenario: time, reward and the rules that end an episode.
struct Task {
  int timeoutOutcome() const { return static_cast<int>(outcomes.size()) - 1; }

  double step = 1;  ///< s
  int maxSteps = 1;
  int frames = 1;
  bool useActions = true;
  bool sharedReward = false;
  bool poolsKinds = false;
  std::vector<std::string> termNames;  ///< the task's, then each kind's own
  std::vector<Outcome> outcomes;       ///< one for each end rule, likewise, then "timeout"

  std::vector<std::string> figureNames;
  Formulas figures;
  Formulas emergency;  ///< one, or none
};

}  // namespace pilotage
