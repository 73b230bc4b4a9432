#pragma once

#include "widgets/canvas/tool.h"

namespace pilotage {

enum class DragShape { Line, Box, Circle };

/// Shows the shape and its size while the user drags, and then calls `finish` with both ends. A plain click gives
/// the same point twice. With no `finish`, the measure stays on show.
std::unique_ptr<Tool> makeDragTool(Canvas& canvas, DragShape shape, std::function<void(Vec2 from, Vec2 to)> finish);

/// Takes a point at each click, until a double click or Enter.
std::unique_ptr<Tool> makePointsTool(Canvas& canvas, bool closed,
                                     std::function<void(const std::vector<Vec2>&)> finish);

}  // namespace pilotage
