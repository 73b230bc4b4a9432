#pragma once

#include <fmt/format.h>

#include "support/scenes.h"

namespace pilotage {

/// The open square without its walls, so that nothing is hit, and with other dynamics.
inline World roaming(const std::string& dynamics, double step, const std::string& more = "title=Test") {
  return squareWith({"world={walled: false}", "vehicles.hull.dynamics=" + dynamics,
                     fmt::format("task={{step: {}, max_steps: 1e6}}", step), more});
}

}  // namespace pilotage
