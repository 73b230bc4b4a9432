#pragma once

#include "scenario/recipe.h"

namespace pilotage {

/// Every problem that `pilotage check` reports: those of compiling the document and, if it compiles, those found
/// by drawing and playing a few episodes of each stage.
Problems checkScenario(const Node& document);

/// Those of them that a run does not raise itself, for a document and the recipe that it has compiled to.
Problems trainingWarnings(const Node& document, const Recipe& recipe);

}  // namespace pilotage
