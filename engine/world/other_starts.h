#pragma once

#include "world/episode.h"

namespace pilotage {

/// A start for each vehicle, with those that learn `share` of the way from their goals to their own starts, or in
/// any open place if they have no goal. The smaller the share, the more nearly they face the goal. One for which
/// no room is found keeps its own start, as trucks do.
std::vector<Pose> drawNearerStarts(const WorldState& start, double share, Random& random);
/// The same, with all that learn in any open place.
std::vector<Pose> drawStartsAnywhere(const WorldState& start, Random& random);

}  // namespace pilotage
