#pragma once

#include <functional>

#include "config/node.h"

namespace pilotage {

/// Looks for training settings that learn a scenario sooner or better than its own. Many trials start, and the
/// poorer half is dropped again and again (successive halving; Jamieson and Talwalkar, 2016). Trials get equal
/// time, not equal steps, so the result depends on the computer.
struct SettingsSearch {
  struct Options {
    double seconds = 0;
    int jobs = 0;  ///< trials at once; 0: one for each core
    /// Gets the share of the time that is used, from any thread. If it returns false, the search throws.
    std::function<bool(double done)> goOn;
  };

  /// Means over the validations of a trial, so that learning sooner counts too.
  struct Standing {
    double successRate = 0;
    double meanReturn = 0;
  };

  /// Throws InputError if the document cannot be trained.
  static SettingsSearch run(const Node& document, const Options& options);

  /// A few sentences on what was found.
  std::string describe() const;

  static constexpr double kLeastSeconds = 5;

  int trials = 0;
  int freshSeeds = 0;               ///< on which the winner and the scenario's own settings were compared
  std::vector<std::string> winner;  ///< as "PATH=VALUE"
  Standing ofWinner;
  Standing ofOwn;
  bool confirmed = false;  ///< the winner did better there, and is worth writing in
};

}  // namespace pilotage
