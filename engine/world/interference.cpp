#include "world/interference.h"

namespace pilotage {
namespace {

/// Gives the state an episode of its own, with these scattered obstacles, and returns it for changing.
Episode& ownEpisode(WorldState& state, std::vector<Shape> scattered) {
  const Episode& old = *state.episode;
  auto copy = std::make_shared<Episode>(Episode{
      old.stage, old.seed, old.terrain, {}, old.movers, old.starts, old.startHeights, old.goals, old.features});
  for (Shape& shape : scattered) copy->scattered.add(std::move(shape));
  state.episode = copy;
  return *copy;
}

bool touches(const Shape& shape, Vec2 point, double reach) {
  return shape.encloses(point) || Piece::whole(shape).distanceTo(point) <= reach;
}

}  // namespace

std::optional<DragHandle> DragHandle::at(const WorldState& state, Vec2 point, double reach) {
  const Episode& episode = *state.episode;
  for (size_t i = 0; i < state.vehicles.size() && !episode.stage->world.placesVehicles(); ++i) {
    if (state.vehicles[i].running() && touches(state.vehicles[i].body, point, 2 * reach))
      return DragHandle{Kind::Vehicle, i};
  }
  for (size_t i = 0; i < episode.goals.size(); ++i) {
    if (episode.goals[i] && (episode.goals[i]->centre - point).length() <= episode.goals[i]->radius + reach)
      return DragHandle{Kind::Goal, i};
  }
  for (size_t i = 0; i < episode.movers.size(); ++i) {
    if (touches(episode.movers[i].shape, point - episode.movers[i].offset(state.moverTravel[i]), reach))
      return DragHandle{Kind::Mover, i};
  }
  for (const auto& [kind, shapes] :
       {std::pair{Kind::Scattered, &episode.scattered.shapes()}, {Kind::Fixed, &episode.terrain->obstacles()}}) {
    const auto found =
        std::ranges::find_if(*shapes, [&](const Shape& shape) { return touches(shape, point, reach); });
    if (found != shapes->end()) return DragHandle{kind, static_cast<size_t>(found - shapes->begin())};
  }
  return std::nullopt;
}

void DragHandle::move(WorldState& state, Vec2 shift) const {
  if (kind == Kind::Vehicle) {
    VehicleState& vehicle = state.vehicles[index];
    vehicle.pose.position = vehicle.pose.position + shift;
    return state.episode->stage->vehicle(static_cast<int>(index)).placeBody(vehicle);
  }
  std::vector<Shape> scattered = state.episode->scattered.shapes();
  if (kind == Kind::Scattered) scattered[index] = scattered[index].placed({shift, 0});
  Episode& episode = ownEpisode(state, std::move(scattered));
  if (kind == Kind::Goal) episode.goals[index]->centre = episode.goals[index]->centre + shift;
  if (kind == Kind::Mover) {
    Mover& mover = episode.movers[index];
    mover.shape = mover.shape.placed({shift, 0});
    mover.bounds = mover.shape.bounds();
  }
  if (kind != Kind::Fixed) return;
  const Terrain& old = *episode.terrain;
  std::vector<Shape> fixed = old.obstacles();
  fixed[index] = fixed[index].placed({shift, 0});
  episode.terrain = std::make_shared<const Terrain>(
      old.bounds(), old.walled(), Layout{old.floorOutlines(), old.roadways(), old.rooms(), old.map()},
      std::move(fixed));
}

void dropObstacle(WorldState& state, Shape obstacle) {
  ownEpisode(state, state.episode->scattered.shapes()).scattered.add(std::move(obstacle));
}

void setHandicap(WorldState& state, const Stage& original, const Handicap& handicap) {
  auto stage = std::make_shared<Stage>(*state.episode->stage);
  for (size_t kind = 0; kind < stage->kinds.size(); ++kind) {
    stage->kinds[kind].sensorNoise = original.kinds[kind].sensorNoise + handicap.noise;
    stage->kinds[kind].observer.setDelay(original.kinds[kind].observer.delay() + handicap.sensorDelay);
    stage->kinds[kind].actionDelay = original.kinds[kind].actionDelay + handicap.actionDelay;
  }

  for (int agent = 0; agent < stage->agents(); ++agent) {
    const VehicleSpec& spec = stage->vehicle(agent);
    VehicleState& vehicle = state.vehicles[agent];
    // A longer delay repeats the oldest frame and the present controls.
    spec.observer.fitStack(vehicle);
    vehicle.pending.resize(spec.controlSignals.size() * spec.actionDelay);
    for (size_t i = 0; i < vehicle.pending.size(); ++i)
      vehicle.pending[i] = vehicle.signals[spec.controlSignals[i % spec.controlSignals.size()]];
  }
  ownEpisode(state, state.episode->scattered.shapes()).stage = std::move(stage);
}

}  // namespace pilotage
