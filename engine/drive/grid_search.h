#pragma once

#include <optional>

#include "geometry/polyline.h"
#include "world/episode.h"

namespace pilotage {

struct WayRequest {
  Pose start;
  double halfWidth = 0;  ///< m, the least clearance
  double length = 0;     ///< m, of the vehicle
  std::optional<Goal> goal;
  double roamDistance = 0;  ///< m, how far to go when there is no goal
  bool fine = false;        ///< search a finer grid, which is slower and finds the tightest gaps
};

/// The cheapest way over a grid among the things that do not move, where running close to them costs more. With no
/// goal it leads onward, not back, wherever it can. Nothing if the goal cannot be reached.
std::optional<Polyline> searchGrid(const Episode& episode, const WayRequest& request);

/// Whether a search on a grid of this pitch proves that there is no way to the goal. Obstacles that can be passed
/// over or under do not count, and a search that grows too large proves nothing.
bool isCutOff(const Episode& episode, const WayRequest& request, double pitch);

}  // namespace pilotage
