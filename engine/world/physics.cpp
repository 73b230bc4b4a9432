#include "world/physics.h"

#include "world/episode.h"
#include "world/headroom.h"

namespace pilotage {
namespace {

// Box2D's sweeps are reliable only for short moves and small turns.
constexpr double kLongestShift = 2;  // m
constexpr double kWidestTurn = kPi / 6;
constexpr double kWildestMotion = 2e6;  // m or rad in one move
constexpr double kStandOff = 0.02;      // m short of a contact, so that the body can leave again

bool moves(const Motion& motion) {
  return motion.shift != Vec2{} || motion.turn != 0;
}

}  // namespace

void Physics::move(WorldState& world, std::span<Motion> motions, double seconds) {
  double parts = 1;
  for (const Motion& motion : motions) {
    if (!(motion.shift.length() + std::abs(motion.turn) < kWildestMotion)) {
      throw std::runtime_error("a vehicle's motion has run away; check the parameters or formulas of its dynamics");
    }
    parts = std::max({parts, motion.shift.length() / kLongestShift, std::abs(motion.turn) / kWidestTurn});
  }
  const double longest = 1 / std::ceil(parts - 1e-9);
  moverRun_.clear();
  for (const Mover& mover : world.episode->movers) moverRun_.push_back(mover.speed * seconds);

  for (double left = 1; left > 1e-9;) {
    const double share = std::min(left, longest);
    propose(world, motions, share);
    if (const Impact impact = firstImpact(world, motions, share); impact.share <= 1) {
      left -= share * stopAt(impact, world, motions, share);
    } else {
      commit(world, share, 1);
      left -= share;
    }
  }
  if (std::ranges::all_of(motions, [](const Motion& motion) { return motion.rise == 0; })) return;
  for (int i = 0; i < std::ssize(motions); ++i) world.episode->stage->vehicle(i).placeBody(world.vehicles[i]);
  for (int i = 0; i < std::ssize(motions); ++i) {
    if (motions[i].rise != 0) climb(world, i, motions[i].rise);
  }
}

void Physics::propose(const WorldState& world, std::span<const Motion> motions, double share) {
  from_.clear();
  to_.clear();
  moverFrom_ = world.moverTravel;
  for (size_t i = 0; i < world.vehicles.size(); ++i) {
    const Pose& from = from_.emplace_back(world.vehicles[i].pose);
    to_.push_back({from.position + motions[i].shift * share, from.yaw + motions[i].turn * share});
  }
}

BodySweep Physics::sweepOf(const WorldState& world, int vehicle) const {
  const VehicleSpec& spec = world.episode->stage->vehicle(vehicle);
  return {spec.body, spec.reach, from_[vehicle], to_[vehicle]};
}

Physics::Impact Physics::firstImpact(const WorldState& world, std::span<const Motion> motions, double share) {
  Impact first;
  const auto keep = [&](const Impact& impact) {
    if (impact.share < first.share) first = impact;
  };
  for (int i = 0; i < std::ssize(world.vehicles); ++i) {
    if (!world.vehicles[i].running()) continue;
    const BodySweep sweep = sweepOf(world, i);
    const bool moving = moves(motions[i]);
    const Box swept =
        Box{}.including(sweep.from.position).including(sweep.to.position).grown(sweep.reach + kStandOff);
    pieces_.clear();
    const Heights& heights = world.vehicles[i].body.heights;
    if (moving) world.collectStill(swept, pieces_);
    keepAtHeights(pieces_, heights);
    for (const Piece& piece : pieces_) keep({firstTouch(sweep, piece, {}), i, -1, -1, piece});
    for (int m = 0; m < std::ssize(moverRun_); ++m) {
      const Mover& mover = world.episode->movers[m];
      const Box covered = mover.bounds.shifted(mover.offset(moverFrom_[m])).grown(moverRun_[m] * share);
      if ((moving || moverRun_[m] > 0) && covered.overlaps(swept) && mover.shape.heights.overlaps(heights)) {
        keep({firstTouchOfMover(world, sweep, m, share), i, -1, m});
      }
    }
    for (int j = 0; j < i; ++j) {
      if (world.vehicles[j].running() && (moving || moves(motions[j])) &&
          world.vehicles[j].body.heights.overlaps(heights)) {
        keep({firstTouch(sweep, sweepOf(world, j)), i, j});
      }
    }
  }
  return first;
}

double Physics::firstTouchOfMover(const WorldState& world, const BodySweep& sweep, int mover, double share) const {
  const Mover& obstacle = world.episode->movers[mover];
  const double start = moverFrom_[mover];
  const double run = moverRun_[mover] * share;
  // One straight leg at a time: the obstacle may turn back on the way.
  double turnAt = obstacle.length * std::floor(start / obstacle.length);
  for (double begin = 0; begin < 1;) {
    turnAt += obstacle.length;
    const double end = run > 0 ? std::min(1.0, (turnAt - start) / run) : 1;
    const Vec2 offset = obstacle.offset(start + run * begin);
    const double touch =
        firstTouch({sweep.body, sweep.reach, sweep.at(begin), sweep.at(end)}, Piece::whole(obstacle.shape, offset),
                   obstacle.offset(start + run * end) - offset);
    if (touch <= 1) return begin + touch * (end - begin);
    begin = end;
  }
  return kInfinity;
}

void Physics::commit(WorldState& world, double share, double part) const {
  for (int i = 0; i < std::ssize(world.vehicles); ++i) {
    const Pose pose = sweepOf(world, i).at(part);
    world.vehicles[i].pose = {pose.position, wrapAngle(pose.yaw)};
  }
  for (size_t m = 0; m < moverRun_.size(); ++m) world.moverTravel[m] = moverFrom_[m] + moverRun_[m] * share * part;
}

double Physics::stopAt(const Impact& impact, WorldState& world, std::span<Motion> motions, double share) {
  const Stage& stage = *world.episode->stage;
  double closing = impact.mover >= 0 ? moverRun_[impact.mover] : 0;
  for (const int vehicle : {impact.vehicle, impact.otherVehicle}) {
    if (vehicle < 0) continue;
    closing += motions[vehicle].shift.length() + std::abs(motions[vehicle].turn) * stage.vehicle(vehicle).reach;
    motions[vehicle] = {};
    world.vehicles[vehicle].signals[kContact] = 1;
  }
  double part = 0;
  for (double standOff = kStandOff;; standOff *= 4) {
    part = std::max(0.0, impact.share - standOff / (closing * share));
    commit(world, share, part);
    for (int i = 0; i < stage.agents(); ++i) stage.vehicle(i).placeBody(world.vehicles[i]);
    if (part == 0 || clearance(world, impact.vehicle, kStandOff) > 1.5 * kContactGap) break;
  }
  if (impact.mover >= 0) moverRun_[impact.mover] = 0;
  noteHit(impact, world);
  return part;
}

void Physics::noteHit(const Impact& impact, WorldState& world) {
  const auto note = [&](int agent, Hit::Kind kind, int index, const Piece& piece) {
    VehicleState& vehicle = world.vehicles[agent];
    if (vehicle.hit.kind == Hit::Kind::Nothing) vehicle.hit = {kind, index, piece.nearestTo(vehicle.pose.position)};
  };
  if (impact.otherVehicle >= 0) {
    for (const auto& [agent, other] :
         {std::pair(impact.vehicle, impact.otherVehicle), std::pair(impact.otherVehicle, impact.vehicle)})
      note(agent, Hit::Kind::Vehicle, other, Piece::whole(world.vehicles[other].body));
  } else if (impact.mover >= 0) {
    const Mover& mover = world.episode->movers[impact.mover];
    note(impact.vehicle, Hit::Kind::MovingObstacle, mover.shape.obstacle,
         Piece::whole(mover.shape, mover.offset(world.moverTravel[impact.mover])));
  } else {
    const int obstacle = impact.still.shape->obstacle;
    note(impact.vehicle, obstacle == Shape::kWall ? Hit::Kind::Wall : Hit::Kind::Obstacle, obstacle, impact.still);
  }
}

double Physics::clearance(const WorldState& world, int vehicle, double reach) {
  const VehicleState& self = world.vehicles[vehicle];
  const double bodyReach = world.episode->stage->vehicle(vehicle).reach;
  pieces_.clear();
  world.collect(Box::around(self.pose.position, bodyReach + reach), vehicle, pieces_);
  keepAtHeights(pieces_, self.body.heights);
  double nearest = reach;
  for (const Piece& piece : pieces_) {
    const double atLeast = piece.distanceTo(self.pose.position) - bodyReach;
    if (atLeast < nearest)
      nearest = std::min(nearest, self.body.isCircle() ? atLeast : gapBetween(self.body, piece));
  }
  return std::max(0.0, nearest);
}

}  // namespace pilotage
