#include "sim/state.h"

#include "sim/episode.h"

namespace pilotage {
namespace {

void collectMovers(const WorldState& world, const Box& region, std::vector<Piece>& pieces) {
  for (size_t i = 0; i < world.moverTravel.size(); ++i) {
    const Mover& mover = world.episode->movers[i];
    const Vec2 offset = mover.offset(world.moverTravel[i]);
    if (mover.bounds.shifted(offset).overlaps(region)) pieces.push_back(Piece::whole(mover.shape, offset));
  }
}

}  // namespace

void WorldState::collectStill(const Box& region, std::vector<Piece>& pieces) const {
  episode->collectStill(region, pieces);
  for (const Shape& block : std::span(episode->column.blockShapes).subspan(blocksCleared)) {
    if (block.bounds().overlaps(region)) pieces.push_back(Piece::whole(block));
  }
}

void WorldState::collectObstacles(const Box& region, std::vector<Piece>& pieces) const {
  episode->terrain->collectObstacles(region, pieces);
  episode->scattered.collect(region, pieces);
  collectMovers(*this, region, pieces);
}

void WorldState::collect(const Box& region, int self, std::vector<Piece>& pieces) const {
  collectStill(region, pieces);
  collectMovers(*this, region, pieces);
  for (int i = 0; i < std::ssize(vehicles); ++i) {
    const VehicleState& other = vehicles[i];
    if (i != self && other.running() && other.body.bounds().overlaps(region))
      pieces.push_back(Piece::whole(other.body));
  }
}

void WorldState::persist(const StateIo& io) {
  io.value("steps", steps);
  io.value("outcome", outcome);
  io.value("blocks_cleared", blocksCleared);
  io.value("standing", standing);
  io.value("steps_stood", stepsStood);
  io.value("noise", noise.state());
  io.fixed("mover_travel", std::span(moverTravel));
  for (size_t i = 0; i < vehicles.size(); ++i) {
    VehicleState& vehicle = vehicles[i];
    const StateIo own = io.scope("vehicle", i);
    own.value("x", vehicle.pose.position.x);
    own.value("y", vehicle.pose.position.y);
    own.value("yaw", vehicle.pose.yaw);
    own.value("vx", vehicle.velocity.x);
    own.value("vy", vehicle.velocity.y);
    own.value("height", vehicle.height);
    own.value("status", vehicle.status);
    own.value("outcome", vehicle.outcome);
    own.fixed("pending", std::span(vehicle.pending));
    own.fixed("frames", std::span(vehicle.frames));
    own.fixed("earned", std::span(vehicle.earned));
    own.values("visits", vehicle.visits);
    const Stage& stage = *episode->stage;
    stage.signals.persist(own, vehicle.signals);
    stage.vehicle(static_cast<int>(i)).placeBody(vehicle);
  }
}

}  // namespace pilotage
