#include "picture.h"

#include "raster.h"
#include "world/episode.h"
#include "world/stage.h"

namespace pilotage {
namespace {

constexpr Raster::Colour kSolid = 0xB9C2CE;
constexpr Raster::Colour kFloor = 0xFAFBFD;
constexpr Raster::Colour kRoad = 0xDDE2E9;
constexpr Raster::Colour kObstacle = 0x66748A;
constexpr Raster::Colour kMover = 0xA84A80;
constexpr Raster::Colour kGoal = 0x7CCBA2;
constexpr Raster::Colour kBeam = 0xC4DCF5;
constexpr Raster::Colour kLearner = 0xF0A000;
constexpr Raster::Colour kOtherVehicle = 0x2F6FD0;

Box viewOf(const WorldState& state) {
  constexpr double kMostBodiesAcross = 400;
  constexpr double kBodiesAcrossWhenFollowing = 36;
  const Stage& stage = *state.episode->stage;
  const Box& bounds = state.episode->terrain->bounds();
  const double reach = stage.vehicle(0).reach;
  const bool follows = stage.world.placesVehicles() || bounds.size().length() > kMostBodiesAcross * 2 * reach;
  return follows ? Box::around(state.vehicles[0].pose.position, kBodiesAcrossWhenFollowing * reach / 2)
                 : bounds.grown(bounds.size().length() / 100);
}

void drawShape(Raster& raster, const Shape& shape, Raster::Colour colour) {
  if (shape.isCircle()) return raster.disc(shape.points[0], std::max(shape.radius, raster.pixelSize()), colour);
  if (shape.solid) raster.fill(shape.points, colour);
  raster.line(shape.points, raster.pixelSize() * (shape.solid ? 1 : 2), colour);
}

void drawFloor(Raster& raster, const Terrain& terrain) {
  const auto [low, high] = terrain.bounds();
  std::vector<Raster::Loop> loops;
  for (const Shape& outline : terrain.floorOutlines()) loops.push_back(outline.points);
  if (loops.empty()) loops.push_back({low, {high.x, low.y}, high, {low.x, high.y}});
  raster.fill(loops, kFloor);
}

Sketch sketchOf(const WorldState& state) {
  const Stage& stage = *state.episode->stage;
  Sketch sketch;
  for (size_t i = 0; i < state.features.size(); ++i) stage.world.features[i]->sketch(state.features[i], sketch);
  for (const int agent : stage.learners) {
    if (state.vehicles[agent].status == Status::Absent) continue;
    for (const auto& sensor : stage.vehicle(agent).sensors) sensor->sketch(state, agent, sketch);
  }
  return sketch;
}

void drawBeams(Raster& raster, const Sketch::Fan& fan) {
  constexpr size_t kMostBeams = 60;
  for (size_t beam = 0; beam < fan.ends.size(); beam += 1 + fan.ends.size() / kMostBeams)
    raster.line(std::array{fan.origin, fan.ends[beam]}, raster.pixelSize(), kBeam);
}

void drawVehicle(Raster& raster, const VehicleState& vehicle, double reach, Raster::Colour colour) {
  const Vec2 place = vehicle.pose.position;
  const Vec2 nose =
      place + Vec2::polar(vehicle.pose.yaw, std::max(reach, 3 * raster.pixelSize()) + 4 * raster.pixelSize());
  raster.line(std::array{place, nose}, 1.5 * raster.pixelSize(), kObstacle);
  raster.disc(place, 3 * raster.pixelSize(), colour);
  drawShape(raster, vehicle.body, colour);
}

}  // namespace

std::string pictureOf(const WorldState& state) {
  const Episode& episode = *state.episode;
  const Stage& stage = *episode.stage;
  const bool enclosed = episode.terrain->walled() || !episode.terrain->floorOutlines().empty();
  Raster raster(kPictureWidth, kPictureHeight, viewOf(state), enclosed ? kSolid : kFloor);
  drawFloor(raster, *episode.terrain);
  const Sketch sketch = sketchOf(state);
  for (const Sketch::Road& road : sketch.roads) raster.line(road.centreLine, road.width, kRoad);
  for (const std::optional<Goal>& goal : episode.goals) {
    if (goal) raster.disc(goal->centre, std::max(goal->radius, 3 * raster.pixelSize()), kGoal);
  }
  for (const Sketch::Fan& fan : sketch.fans) drawBeams(raster, fan);
  for (const auto* shapes : {&episode.terrain->obstacles(), &episode.scattered.shapes(), &sketch.bodies}) {
    for (const Shape& shape : *shapes) drawShape(raster, shape, kObstacle);
  }
  for (size_t i = 0; i < episode.movers.size(); ++i)
    drawShape(raster, episode.movers[i].shape.placed({episode.movers[i].offset(state.moverTravel[i]), 0}), kMover);
  for (const Sketch::Barrier& barrier : sketch.barriers) {
    const Vec2 side = Vec2::polar(barrier.face.yaw + kPi / 2, barrier.width / 2);
    raster.line(std::array{barrier.face.position - side, barrier.face.position + side}, 4 * raster.pixelSize(),
                kMover);
  }
  for (int agent = 0; agent < stage.agents(); ++agent) {
    if (state.vehicles[agent].status != Status::Absent)
      drawVehicle(raster, state.vehicles[agent], stage.vehicle(agent).reach,
                  stage.groupOf(agent).driver ? kOtherVehicle : kLearner);
  }
  return raster.bytes();
}

}  // namespace pilotage
