#pragma once

#include <vector>

#include "sim/state.h"

namespace pilotage {

class Take;

/// An instant of an episode, as a view draws it.
struct Moment {
  struct RoadSample {
    double speed;
    double limit;
    double gap;
  };

  static Moment startOf(const WorldState& state);
  /// `time` is in steps, and may lie between two.
  static Moment of(const Take& take, double time);

  /// Adds a past state to the trails and the traces.
  void remember(const WorldState& past);
  /// Shows `after`, with all that moves only `phase` of the way there from `before`.
  void blend(const WorldState& before, const WorldState& after, double phase);

  WorldState state;
  std::vector<std::vector<Vec2>> trails;      ///< by agent, up to the last whole step
  std::vector<std::vector<RoadSample>> road;  ///< likewise, on a route
};

}  // namespace pilotage
