#include "world/headroom.h"

#include "geometry/sweep.h"
#include "world/episode.h"

namespace pilotage {

Heights headroom(const WorldState& world, int vehicle, bool atCentre) {
  thread_local std::vector<Piece> pieces;
  const VehicleState& self = world.vehicles[vehicle];
  Heights room{0, world.episode->stage->world.ceiling};
  pieces.clear();
  world.collect(self.body.bounds().grown(2 * kContactGap), vehicle, pieces);
  for (const Piece& piece : pieces) {
    const Heights& filled = piece.shape->heights;
    const bool below = filled.high <= self.height;
    if (!below && filled.low < self.height) continue;
    if (!piece.shape->encloses(self.pose.position - piece.offset) &&
        (atCentre || gapBetween(self.body, piece) > 2 * kContactGap))
      continue;
    room = below ? Heights{std::max(room.low, filled.high), room.high}
                 : Heights{room.low, std::min(room.high, filled.low)};
  }
  return room;
}

void climb(WorldState& world, int vehicle, double rise) {
  VehicleState& self = world.vehicles[vehicle];
  const VehicleSpec& spec = world.episode->stage->vehicle(vehicle);
  const Heights room = headroom(world, vehicle, false);
  const double free = (rise > 0 ? room.high - self.height : self.height - room.low) - spec.halfHeight - kContactGap;
  if (std::abs(rise) >= free) {
    self.signals[kContact] = 1;
    const bool isBare = rise > 0 ? room.high == world.episode->stage->world.ceiling : room.low == 0;
    self.hit = {isBare ? Hit::Kind::FloorOrCeiling : Hit::Kind::Obstacle, -1, self.pose.position};
  }
  self.height += std::copysign(std::clamp(free, 0.0, std::abs(rise)), rise);
  spec.placeBody(self);
}

}  // namespace pilotage
