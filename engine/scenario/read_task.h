#pragma once

#include "world/stage.h"

namespace pilotage {

/// Reads the `task` section into the stage, and gives each of its kinds their rules. `vehicles` are the kinds'
/// sections.
void readTask(Section& section, std::span<Section> vehicles, Stage& stage);

}  // namespace pilotage
