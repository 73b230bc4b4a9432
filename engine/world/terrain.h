#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "geometry/layout.h"
#include "geometry/shape_index.h"

namespace pilotage {

struct FloorPart;

/// What never changes within a stage's episodes: the border, the walls and the fixed obstacles.
class Terrain {
 public:
  Terrain(const Box& bounds, bool walled, Layout layout, std::vector<Shape> obstacles);

  const Box& bounds() const { return bounds_; }
  /// The corner and the axes that random places and grids are measured from, so that it does not matter where a
  /// world lies: those of an imported map's floor, or else of the bounds.
  const Pose& frame() const { return frame_; }
  Vec2 sizeInFrame() const { return sizeInFrame_; }
  const std::optional<MapPlacement>& map() const { return map_; }
  bool walled() const { return border_.shapes().size() == 1; }
  /// Where there are any, all outside them is solid.
  const std::vector<Shape>& floorOutlines() const { return floor_.shapes(); }
  const std::vector<Roadway>& roadways() const { return roadways_; }
  const std::vector<Room>& rooms() const { return rooms_; }
  const std::vector<Shape>& obstacles() const { return obstacles_.shapes(); }

  void collect(const Box& region, std::vector<Piece>& pieces) const;
  /// Without the border and the floor's outlines.
  void collectObstacles(const Box& region, std::vector<Piece>& pieces) const { obstacles_.collect(region, pieces); }
  /// Whether a vehicle could be at the point: within the walls, and in no obstacle.
  bool open(Vec2 point) const;
  /// The parts into which the floor's outlines divide it for a vehicle of this width. Obstacles do not count.
  const std::vector<FloorPart>& partsFor(double width) const;

 private:
  Box bounds_;
  Pose frame_;
  Vec2 sizeInFrame_;
  std::optional<MapPlacement> map_;
  std::vector<Roadway> roadways_;
  std::vector<Room> rooms_;
  ShapeIndex border_;
  ShapeIndex floor_;
  ShapeIndex obstacles_;
  mutable std::mutex partsMutex_;
  mutable std::map<double, std::shared_ptr<const std::vector<FloorPart>>> partsByWidth_;
};

}  // namespace pilotage
