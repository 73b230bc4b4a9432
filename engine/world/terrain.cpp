#include "world/terrain.h"

#include "geometry/floor_parts.h"

namespace pilotage {

Terrain::Terrain(const Box& bounds, bool walled, Layout layout, std::vector<Shape> obstacles)
    : bounds_(bounds),
      frame_{bounds.low},
      sizeInFrame_(bounds.size()),
      map_(std::move(layout.map)),
      roadways_(std::move(layout.roadways)),
      rooms_(std::move(layout.rooms)) {
  if (map_) {
    const Vec2 axis = Vec2::polar(map_->yaw);
    Box floor;
    for (const Shape& outline : layout.outlines) {
      for (const Vec2 point : outline.points) floor = floor.including(point.seenAlong(axis));
    }
    frame_ = {floor.low.turnedBy(axis), map_->yaw};
    sizeInFrame_ = floor.size();
  }
  for (Shape& outline : layout.outlines) floor_.add(std::move(outline));
  const auto [low, high] = bounds;
  if (walled) border_.add(Shape::wall({low, {high.x, low.y}, high, {low.x, high.y}, low}));
  for (Shape& shape : obstacles) obstacles_.add(std::move(shape));
}

void Terrain::collect(const Box& region, std::vector<Piece>& pieces) const {
  if (!bounds_.contains(region.low) || !bounds_.contains(region.high)) border_.collect(region, pieces);
  floor_.collect(region, pieces);
  obstacles_.collect(region, pieces);
}

bool Terrain::open(Vec2 point) const {
  return (!walled() || bounds_.contains(point)) && (floorOutlines().empty() || floor_.insideOddNumber(point)) &&
         !obstacles_.covers(point);
}

const std::vector<FloorPart>& Terrain::partsFor(double width) const {
  const std::lock_guard lock(partsMutex_);
  auto& parts = partsByWidth_[width];
  if (!parts) {
    Outlines outlines;
    for (const Shape& outline : floorOutlines()) outlines.push_back(outline.points);
    parts = divideFloor(outlines, width);
  }
  return *parts;
}

}  // namespace pilotage
