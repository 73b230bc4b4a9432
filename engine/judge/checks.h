#pragma once

#include "scenario/recipe.h"

namespace pilotage {

/// Every problem that `pilotage check` reports: those of compiling the document and, if it compiles, those found
/// by drawing and playing a few episodes of each stage.
Problems diagnose(const Node& document);

}  // namespace pilotage
