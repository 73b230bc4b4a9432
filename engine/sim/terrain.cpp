#include "sim/terrain.h"

namespace pilotage {

Terrain::Terrain(const Box& bounds, bool walled, Layout layout, std::vector<Shape> obstacles)
    : bounds_(bounds), roadways_(std::move(layout.roadways)), rooms_(std::move(layout.rooms)) {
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

}  // namespace pilotage
