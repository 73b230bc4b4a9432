#pragma once

#include <optional>

#include "base/archive.h"

namespace pilotage {

/// Lets a policy find a reward that it would never meet by chance: while few episodes succeed, some worlds start
/// near the goal, and their starts move back as they succeed (Florensa et al., "Reverse Curriculum Generation",
/// 2017). The other worlds play the task as it is, and only theirs count in any figure.
class HeadStarts {
 public:
  explicit HeadStarts(int worlds) : worlds_(worlds) {}

  /// The share of the way from the goal at which a world's next episode starts, given a uniform draw in [0, 1).
  /// Thread-safe between calls that change things.
  std::optional<double> choose(int world, double draw) const;
  void endEpisode(std::optional<double> nearer, bool success);
  /// The share of the way that they have moved back so far.
  double reach() const { return reach_; }
  void persist(const StateIo& io);

 private:
  int worlds_;
  double reach_ = 0.05;
  double successRate_ = 0;  // of the latest episodes that had no head start
};

}  // namespace pilotage
