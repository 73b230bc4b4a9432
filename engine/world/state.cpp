#include "world/state.h"

#include "world/episode.h"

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
  for (size_t i = 0; i < features.size(); ++i)
    episode->stage->world.features[i]->collect(features[i], region, pieces);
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

void DriverMemory::persist(const StateIo& io) {
  io.values("recurrent", recurrent);
  io.value("progress", following.progress);
  io.value("last_gain", following.lastGain);
  io.value("steps_since_gain", following.stepsSinceGain);
  io.value("bold", following.bold);
  std::vector<double> coordinates;
  for (const Vec2 point : following.path ? following.path->points() : std::vector<Vec2>())
    coordinates.insert(coordinates.end(), {point.x, point.y});
  io.values("path", coordinates);
  if (!io.loading() || coordinates.empty()) return;
  std::vector<Vec2> points;
  for (size_t i = 0; i + 1 < coordinates.size(); i += 2) points.push_back({coordinates[i], coordinates[i + 1]});
  following.path = std::make_shared<const Polyline>(points);
}

void WorldState::persist(const StateIo& io) {
  io.value("steps", steps);
  io.value("outcome", outcome);
  for (size_t i = 0; i < features.size(); ++i) episode->stage->world.features[i]->persist(io, features[i]);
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
    if (!own.lacks("hit")) {
      own.value("hit", vehicle.hit.kind);
      own.value("hit_index", vehicle.hit.index);
    }
    own.fixed("pending", std::span(vehicle.pending));
    own.fixed("frames", std::span(vehicle.frames));
    own.fixed("earned", std::span(vehicle.earned));
    own.values("visits", vehicle.visits);
    const Stage& stage = *episode->stage;
    stage.signals.persist(own, vehicle.signals);
    if (stage.groupOf(static_cast<int>(i)).driver) vehicle.memory.persist(own.scope("driver"));
    stage.vehicle(static_cast<int>(i)).placeBody(vehicle);
  }
}

}  // namespace pilotage
