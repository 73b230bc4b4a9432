#pragma once

#include <vector>

#include "world/state.h"

namespace pilotage {

class Recording;

/// An instant of an episode, as a view draws it.
struct ViewFrame {
  struct RoadSample {
    double speed;
    double limit;
    double gap;
  };

  static ViewFrame startOf(const WorldState& state);
  /// `time` is in steps, and may lie between two.
  static ViewFrame of(const Recording& recording, double time);

  /// Adds a past state to the trails and the traces.
  void remember(const WorldState& past);
  /// Shows `after`, with all that moves only `phase` of the way there from `before`.
  void blend(const WorldState& before, const WorldState& after, double phase);

  WorldState state;
  std::vector<std::vector<Vec2>> trails;      ///< by agent, up to the last whole step
  std::vector<std::vector<RoadSample>> road;  ///< likewise, on a route
};

}  // namespace pilotage
