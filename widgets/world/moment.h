#pragma once

#include <vector>

#include "sim/state.h"

namespace pilotage {

/// An instant of an episode, as a view draws it.
struct Moment {
  struct RoadSample {
    double speed;
    double limit;
    double gap;
  };

  static Moment startOf(const WorldState& state) {
    return {state, std::vector<std::vector<Vec2>>(state.vehicles.size()),
            std::vector<std::vector<RoadSample>>(state.vehicles.size())};
  }

  WorldState state;
  std::vector<std::vector<Vec2>> trails;      ///< by agent, up to the last whole step
  std::vector<std::vector<RoadSample>> road;  ///< likewise, on a route
};

}  // namespace pilotage
