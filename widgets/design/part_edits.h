#pragma once

#include "widgets/design/scenario_document.h"

namespace pilotage {

/// resources/parts.yaml: what the Add menus offer.
const Node& partTemplates();

/// Each of these is one step of undo, made in the document's selected stage.

/// Adds under a fresh name, and selects it.
void addPart(ScenarioDocument& document, const std::string& group, const std::string& name, const Node& part);
/// Also adds the rule that ends an episode at the goal, if the vehicle has a goal and nothing counts as success.
void addVehicle(ScenarioDocument& document, const std::string& name, const Node& vehicle);
void renamePart(ScenarioDocument& document, const std::string& path, const std::string& name);
/// Keeps the keys that the new type also has.
void changeType(ScenarioDocument& document, const std::string& path, const std::string& type);
/// Takes the file's own value away, so that what it extends, or the default, holds again.
void clearValue(ScenarioDocument& document, const std::string& path);

/// Whether the path is a named part or an optional section, and so can be taken away.
bool isRemovable(const StageView& view, const std::string& path);
void removeSelection(ScenarioDocument& document);
/// The selected parts as YAML, by path.
std::string copyOfSelection(const ScenarioDocument& document);
/// Adds the parts in such a text, moved by `shift`. Other text is passed over.
void pasteParts(ScenarioDocument& document, const std::string& text, Vec2 shift);

/// Whether the selected stage has a value of its own there.
bool isOverridden(const ScenarioDocument& document, const std::string& path);
void revertOverride(ScenarioDocument& document, const std::string& path);
/// Makes the stage's value that of all stages.
void liftOverride(ScenarioDocument& document, const std::string& path);

}  // namespace pilotage
