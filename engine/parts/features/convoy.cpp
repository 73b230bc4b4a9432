#include "parts/features/convoy.h"

namespace pilotage {
namespace {

constexpr double kStandingSpeed = 0.1;  // m/s
constexpr double kGentleBraking = 1.5;  // m/s², for judging a safe starting speed

double lengthOf(const Stage& stage, int agent) {
  return stage.vehicle(agent).body.bounds().size().x;
}

std::vector<double> drawBlocks(const Route& route, Random& random) {
  constexpr int kTries = 100'000;
  const Route::Blocks& spec = route.blocks;
  const size_t count = spec.fixed.size() + spec.count.drawWhole(random);
  std::vector<double> places = spec.fixed;
  for (int attempt = 1; places.size() < count; ++attempt) {
    if (attempt == kTries)
      throw ScenarioError({spec.place.problem("there is no room for these obstacles; lower 'count' or 'spacing'")});
    if (attempt % 1000 == 0) places = spec.fixed;
    const double place = random.uniform(0, route.line.length());
    const auto near = [&](double from, double to) {
      return place > from - spec.spacing && place < to + spec.spacing;
    };
    if (near(0, 0) || near(route.line.length(), route.line.length())) continue;
    if (std::ranges::any_of(route.zones, [&](const auto& zone) { return near(zone.first, zone.second); })) continue;
    if (std::ranges::none_of(places, [&](double other) { return near(other, other); })) places.push_back(place);
  }
  std::ranges::sort(places);
  return places;
}

double drawLeaderPlace(const Route& route, const std::vector<double>& blocks, Random& random) {
  if (!random.chance(route.start.nearEvents)) return route.start.at.draw(random);
  std::vector<double> events = blocks;
  for (const Route::Stretch& stretch : route.stretches) events.push_back(std::max(0.0, stretch.from));
  const double event = events[random.below(static_cast<int>(events.size()))];
  return std::max(0.0, event - route.start.lead.draw(random));
}

double safeSpeed(const Route& route, const Convoy::Lineup& start, double tail) {
  const double nose = start.noses[0];
  double speed = route.lowestLimit(tail, nose);
  const auto meet = [&](double place, double limit) {
    if (place > nose)
      speed = std::min(speed, std::sqrt(limit * limit + 2 * kGentleBraking * std::max(0.0, place - nose - 5)));
  };
  for (const Route::Stretch& stretch : route.stretches) meet(stretch.from, stretch.conditions.speedLimit);
  for (const double block : start.blocks) meet(block, 0);
  return speed;
}

}  // namespace

const Convoy* Convoy::of(const Stage& stage) {
  for (const auto& feature : stage.world.features) {
    if (const auto* convoy = dynamic_cast<const Convoy*>(feature.get())) return convoy;
  }
  return nullptr;
}

const Convoy::State& Convoy::stateIn(const std::vector<std::any>& states) {
  return std::any_cast<const State&>(
      *std::ranges::find_if(states, [](const std::any& each) { return each.type() == typeid(State); }));
}

std::any Convoy::draw(const Stage& stage, const Episode& /*episode*/, Random& random) const {
  Lineup start{.blocks = drawBlocks(route, random)};
  double nose = drawLeaderPlace(route, start.blocks, random);
  std::erase_if(start.blocks, [&](double block) { return block < nose + 0.1; });
  for (const double block : start.blocks) start.blockShapes.push_back(route.blockShape(block));
  double tail = nose;
  for (int agent = 0; agent < stage.agents(); ++agent) {
    start.noses.push_back(nose);
    tail = nose - lengthOf(stage, agent);
    nose = tail - route.start.gap.draw(random);
  }
  // The editor also draws a road that has no trucks yet.
  if (stage.agents() > 0) start.speed = route.start.pace.draw(random) * safeSpeed(route, start, tail);
  return State{std::make_shared<const Lineup>(std::move(start))};
}

Pose Convoy::startOf(const Stage& stage, const std::any& state, int agent) const {
  return route.poseOf(std::any_cast<const State&>(state).lineup->noses[agent], lengthOf(stage, agent));
}

Convoy::Convoy(Route road, SignalTable& signals)
    : route(std::move(road)),
      position(signals.provide("route_position", "m", "Of the vehicle's nose, along the route.")),
      limit(signals.provide("limit", "m/s", "The lowest speed limit under any part of the vehicle.")),
      gap(signals.provide("gap", "m",
                          "Bumper to bumper, to the vehicle ahead; for the leader, to the one behind.")),
      teamLimit_(signals.provide("team_limit", "m/s", "The lowest `limit` in the convoy.")),
      grade_(signals.provide("grade", "", "Rise over run under the vehicle's centre.")),
      grip_(signals.provide("grip", "", "Friction coefficient under the vehicle's centre.")),
      nextLimit_(signals.provide("next_limit", "m/s",
                                 "The most pressing lower limit in sight; `limit` if there is none.")),
      nextLimitDistance_(signals.provide("next_limit_distance", "m",
                                         "From the nose to it; the route's `sight` if there is none.")),
      obstacleDistance_(signals.provide("obstacle_distance", "m",
                                        "From the nose to the next obstacle, at most the route's `sight`.")),
      leaderObstacleDistance_(
          signals.provide("leader_obstacle_distance", "m", "The leader's `obstacle_distance`.")),
      place_(signals.provide("place", "", "0 for the leader, 1 for the next, and so on.")),
      gapRate_(signals.provide("gap_rate", "m/s", "How fast `gap` grows.")),
      rearGap_(signals.provide("rear_gap", "m", "To the vehicle behind; for the last, to the one ahead.")),
      rearGapRate_(signals.provide("rear_gap_rate", "m/s", "How fast `rear_gap` grows.")),
      gapLow_(signals.provide("gap_low", "m", "The low end of the route's `gap_band`.")),
      gapHigh_(signals.provide("gap_high", "m", "Its high end.")),
      stood_(signals.provide("stood", "s", "How long the convoy has stood before the next obstacle.")),
      cleared_(signals.provide("cleared", "", "How many obstacles have cleared.")),
      atEnd_(signals.provide("at_end", "", "1 once the leader's nose has reached the end of the route.")) {}

void Convoy::publish(WorldState& world, const std::any& state) const {
  const auto& own = std::any_cast<const State&>(state);
  double lowest = kInfinity;
  for (int agent = 0; agent < std::ssize(world.vehicles); ++agent) {
    publishRoad(*world.episode->stage, own, agent, world.vehicles[agent].signals);
    lowest = std::min(lowest, world.vehicles[agent].signals[limit]);
  }
  publishGaps(world);
  const std::vector<double>& leader = world.vehicles[0].signals;
  for (VehicleState& vehicle : world.vehicles) {
    vehicle.signals[teamLimit_] = lowest;
    vehicle.signals[leaderObstacleDistance_] = leader[obstacleDistance_];
    vehicle.signals[atEnd_] = leader[position] >= route.line.length() ? 1 : 0;
    vehicle.signals[stood_] = own.stepsStood * world.episode->stage->task.step;
    vehicle.signals[cleared_] = own.blocksCleared;
  }
}

void Convoy::advance(const WorldState& world, std::any& state) const {
  auto& own = std::any_cast<State&>(state);
  const Stage& stage = *world.episode->stage;
  const Route::Blocks& rule = route.blocks;
  const std::vector<double>& blocks = own.lineup->blocks;
  const bool near = own.blocksCleared < std::ssize(blocks) &&
                    blocks[own.blocksCleared] - world.vehicles[0].signals[position] <= rule.standWithin;
  const bool standing = near && std::ranges::all_of(world.vehicles, [](const VehicleState& vehicle) {
                          return std::abs(vehicle.signals[kSpeed]) < kStandingSpeed;
                        });
  // The count starts at the end of the step in which the convoy stops, so only whole steps of standing count.
  own.stepsStood = standing && own.standing ? own.stepsStood + 1 : 0;
  own.standing = standing;
  if (!standing || own.stepsStood * stage.task.step < rule.standSeconds - 1e-9) return;
  ++own.blocksCleared;
  own.stepsStood = 0;
  own.standing = false;
}

void Convoy::collect(const std::any& state, const Box& region, std::vector<Piece>& pieces) const {
  const auto& own = std::any_cast<const State&>(state);
  for (const Shape& block : std::span(own.lineup->blockShapes).subspan(own.blocksCleared)) {
    if (block.bounds().overlaps(region)) pieces.push_back(Piece::whole(block));
  }
}

void Convoy::sketch(const std::any& state, Sketch& sketch) const {
  sketch.roads.push_back({route.line.points(), route.width});
  const auto& own = std::any_cast<const State&>(state);
  for (const double block : std::span(own.lineup->blocks).subspan(own.blocksCleared))
    sketch.barriers.push_back({route.line.at(block), route.line.at(block - route.blocks.standWithin), route.width});
}

void Convoy::persist(const StateIo& io, std::any& state) const {
  auto& own = std::any_cast<State&>(state);
  io.value("blocks_cleared", own.blocksCleared);
  io.value("standing", own.standing);
  io.value("steps_stood", own.stepsStood);
}

void Convoy::publishRoad(const Stage& stage, const State& state, int agent, std::vector<double>& signals) const {
  const double nose = signals[position];
  const double length = lengthOf(stage, agent);
  const RoadConditions& under = route.conditionsAt(nose - length / 2);
  signals[grade_] = under.grade;
  signals[grip_] = under.grip;
  signals[nextLimit_] = signals[limit] = route.lowestLimit(nose - length, nose);
  signals[nextLimitDistance_] = route.sight;
  double pressing = kInfinity;
  for (size_t i = route.stretchAt(nose) + 1;
       i < route.stretches.size() && route.stretches[i].from - nose < route.sight; ++i) {
    const double ahead = route.stretches[i].conditions.speedLimit;
    const double distance = route.stretches[i].from - nose;
    if (const double allowed = ahead * ahead + 2 * kGentleBraking * distance;
        ahead < signals[limit] && allowed < pressing) {
      pressing = allowed;
      signals[nextLimit_] = ahead;
      signals[nextLimitDistance_] = distance;
    }
  }
  const std::vector<double>& blocks = state.lineup->blocks;
  signals[obstacleDistance_] = std::min(
      route.sight, state.blocksCleared < std::ssize(blocks) ? blocks[state.blocksCleared] - nose : kInfinity);
  signals[place_] = agent;
  signals[gapLow_] = route.gapBand.low;
  signals[gapHigh_] = route.gapBand.high;
}

void Convoy::publishGaps(WorldState& world) const {
  const int last = static_cast<int>(world.vehicles.size()) - 1;
  for (int agent = 0; agent <= last; ++agent) {
    std::vector<double>& own = world.vehicles[agent].signals;
    const auto between = [&](int behind, int size, int rate) {
      const std::vector<double>& front = world.vehicles[behind - 1].signals;
      const std::vector<double>& back = world.vehicles[behind].signals;
      own[size] = front[position] - lengthOf(*world.episode->stage, behind - 1) - back[position];
      own[rate] = front[kSpeed] - back[kSpeed];
    };
    own[gap] = own[rearGap_] = (own[gapLow_] + own[gapHigh_]) / 2;  // for a vehicle on its own
    if (last == 0) return;
    between(std::max(agent, 1), gap, gapRate_);
    between(std::min(agent + 1, last), rearGap_, rearGapRate_);
  }
}

std::unique_ptr<Feature> makeConvoy(Section& section, SignalTable& signals) {
  // A faulty route still gives its signals, so that the formulas which use them are not blamed too.
  return std::make_unique<Convoy>(Route::read(section).value_or(Route()), signals);
}

}  // namespace pilotage
