#pragma once

#include <QString>
#include <optional>

#include "scenario/scenario.h"
#include "train/run_folder.h"

namespace pilotage {

/// Where one stage stands, in the words of its card.
struct StageReport {
  enum class Standing { Ahead, Current, Passed };

  /// `status` is null before the run starts.
  static StageReport of(const Scenario& scenario, int stage, const RunStatus* status);

  bool operator==(const StageReport&) const = default;

  QString title;
  Standing standing = Standing::Ahead;
  QString measure;                  ///< such as "84% success"
  QString target;                   ///< such as "needs 90%"
  double fill = 0;                  ///< of the bar, 0 to 1
  std::optional<double> threshold;  ///< on the bar
  QString waiting;                  ///< what promotion still waits for
};

}  // namespace pilotage
