#pragma once

#include <string>

#include "world/state.h"

namespace pilotage {

constexpr int kPictureWidth = 640;
constexpr int kPictureHeight = 480;

/// A plain view from above, as `Raster::bytes` gives it. It follows the first vehicle where the whole world would
/// hide it.
std::string pictureOf(const WorldState& state);

}  // namespace pilotage
