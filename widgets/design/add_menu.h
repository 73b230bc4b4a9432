#pragma once

#include <QMenu>

#include "widgets/design/scenario_document.h"

namespace pilotage {

/// A menu of what can be added to a group of parts, such as `task.rewards`. A vehicle starts at `place`, if that is
/// given. The menu deletes itself when it closes.
QMenu* makeAddMenu(ScenarioDocument& document, const std::string& group, QWidget* parent,
                   const std::optional<Vec2>& place = std::nullopt);

}  // namespace pilotage
