#pragma once

#include "world/episode.h"

namespace pilotage {

/// Whether adding a convex obstacle leaves open every way that a disc of this width could travel.
///
/// The disc's centre must keep half its width from everything. Where the line at that distance round the new
/// obstacle is free in one unbroken stretch, any way that the obstacle cuts can follow that stretch instead.
bool leavesPassage(const Episode& episode, const Shape& obstacle, double width);

}  // namespace pilotage
