#pragma once

#include "widgets/design/scenario_document.h"

namespace pilotage {

/// Each of these acts on the document's selected stage, as one step of undo.

/// After the selected stage, or at the end. With `copy` it starts as that stage; otherwise as all stages.
void addStage(ScenarioDocument& document, bool copy);
void moveStage(ScenarioDocument& document, int by);
void renameStage(ScenarioDocument& document, const std::string& name);
void deleteStage(ScenarioDocument& document);
/// Inserts stages before the next one, whose numbers and ranges lie evenly between the two's.
void interpolateStages(ScenarioDocument& document, int count);

}  // namespace pilotage
