#pragma once

#include <vector>

#include "sim/state.h"

namespace pilotage {

/// An instant of an episode, as a view draws it.
struct Moment {
  WorldState state;
  std::vector<std::vector<Vec2>> trails;  ///< by agent, up to the last whole step
};

}  // namespace pilotage
