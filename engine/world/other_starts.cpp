#include "world/other_starts.h"

#include "geometry/sweep.h"

namespace pilotage {
namespace {

constexpr int kTries = 40;

Pose drawAnywhere(const Episode& episode, int agent, Random& random) {
  const Box& bounds = episode.terrain->bounds();
  return {{random.uniform(bounds.low.x, bounds.high.x), random.uniform(bounds.low.y, bounds.high.y)},
          episode.starts[agent].yaw};
}

/// `spread` grows from 0 to 1 as tries fail, and lets it lie in any direction from the goal.
Pose drawNearer(const Episode& episode, int agent, double share, double spread, Random& random) {
  const Pose& own = episode.starts[agent];
  const std::optional<Goal>& goal = episode.goals[agent];
  if (!goal) return drawAnywhere(episode, agent, random);
  const Vec2 away = own.position - goal->centre;
  const double aside = std::lerp(1 - share, kPi, spread) * random.uniform(-1, 1);
  const Vec2 position =
      goal->centre + Vec2::polar(away.angle() + aside, std::lerp(goal->radius, away.length(), share));
  if (!episode.stage->vehicle(agent).dynamics->turns()) return {position, own.yaw};
  const double offCourse = share * wrapAngle(own.yaw - away.angle() - kPi) + (1 - share) * random.uniform(-1, 1);
  return {position, wrapAngle(away.angle() + aside + kPi + offCourse)};
}

bool hasRoom(const WorldState& world, int agent) {
  thread_local std::vector<Piece> pieces;
  const VehicleState& vehicle = world.vehicles[agent];
  const Episode& episode = *world.episode;
  if (!episode.terrain->open(vehicle.pose.position) || episode.scattered.covers(vehicle.pose.position))
    return false;
  const double margin = episode.stage->vehicle(agent).reach;
  pieces.clear();
  world.collect(vehicle.body.bounds().grown(margin), agent, pieces);
  return std::ranges::none_of(pieces,
                              [&](const Piece& piece) { return gapBetween(vehicle.body, piece) <= margin; });
}

/// `draw` gets the agent, and the share of its tries that have failed.
template <class Draw>
std::vector<Pose> drawStarts(const WorldState& start, Draw draw) {
  const Episode& episode = *start.episode;
  const Stage& stage = *episode.stage;
  std::vector<Pose> starts = episode.starts;
  if (stage.world.placesVehicles()) return starts;
  WorldState world = start;
  for (const int agent : stage.learners) {
    VehicleState& vehicle = world.vehicles[agent];
    for (int attempt = 0; attempt < kTries; ++attempt) {
      vehicle.pose = draw(agent, static_cast<double>(attempt) / kTries);
      stage.vehicle(agent).placeBody(vehicle);
      if (!hasRoom(world, agent)) continue;
      starts[agent] = vehicle.pose;
      break;
    }
    vehicle.pose = starts[agent];
    stage.vehicle(agent).placeBody(vehicle);
  }
  return starts;
}

}  // namespace

std::vector<Pose> drawNearerStarts(const WorldState& start, double share, Random& random) {
  return drawStarts(
      start, [&](int agent, double spread) { return drawNearer(*start.episode, agent, share, spread, random); });
}

std::vector<Pose> drawStartsAnywhere(const WorldState& start, Random& random) {
  return drawStarts(start,
                    [&](int agent, double /*spread*/) { return drawAnywhere(*start.episode, agent, random); });
}

}  // namespace pilotage
