#pragma once

#include "widgets/canvas/canvas_item.h"

namespace pilotage {

/// Each throws BadValue if the node is faulty.
using ItemFactory = std::shared_ptr<const CanvasItem>(const std::string& id, const Node& node,
                                                      const std::shared_ptr<const CanvasItem::Context>& context);

/// A wall, a polygon, a roadway, the route, or one outline of a map.
ItemFactory makeLineItem;
/// An obstacle, a start or a goal that has `x` and `y`. Null if it has no place of its own.
ItemFactory makePlacedItem;
/// The world's border, or a room.
ItemFactory makeRectangleItem;
ItemFactory makeZoneItem;

}  // namespace pilotage
