#include "sim/sensors/range_sensor.h"

#include <fmt/format.h>

#include <numeric>

#include "base/simd.h"

namespace pilotage {
namespace {

constexpr int kMostBeams = 16384;

BeamFan readFan(Section& section) {
  const int beams =
      section.count("beams", 11, {1, kMostBeams}, "Number of beams, evenly spaced from right to left.");
  const double fieldOfView =
      section.number("fov_deg", 100, {0.1, 360}, "°", "Angle from the first beam to the last.");
  return {beams, fieldOfView,
          section.number("range", 60, {0.01, 1e5}, "m", "What a beam reads if it hits nothing.")};
}

/// Only the body collides, so a sensor that sticks out of it could end up in or behind a wall. It is held just
/// short of the first thing between the vehicle's centre and `place`.
Vec2 shortOfContact(const WorldState& world, int vehicle, Vec2 place) {
  constexpr double kGap = 0.002;  // m
  thread_local std::vector<Piece> pieces;
  const VehicleState& self = world.vehicles[vehicle];
  const Vec2 arm = place - self.pose.position;
  pieces.clear();
  world.collect(Box{}.including(self.pose.position).including(place).grown(kGap), vehicle, pieces);
  keepAtHeights(pieces, {self.height, self.height});
  double free = 1;
  for (const Piece& piece : pieces) {
    piece.forEachCrossing(self.pose.position, arm, [&](double share) {
      if (share >= 0) free = std::min(free, share - kGap / arm.length());
    });
  }
  return free == 1 ? place : self.pose.position + arm * std::max(free, 0.0);
}

struct GroupReading {
  float sum;
  float nearest;
};

PILOTAGE_VECTORISED GroupReading readGroup(const float* ranges, int count, float reach) {
  float sum = 0;
  float nearest = reach;
#pragma omp simd reduction(+ : sum) reduction(min : nearest) simdlen(8)
  for (int i = 0; i < count; ++i) {
    sum += ranges[i];
    nearest = ranges[i] < nearest ? ranges[i] : nearest;
  }
  return {sum, nearest};
}

/// Independent standard normal draws, one for each beam. Drawing so many afresh would cost more than the scan, so
/// they are a random stretch of a table.
const float* normalDraws(int beams, Random& random) {
  static const std::vector<float> table = [] {
    std::vector<float> draws(2 * kMostBeams);
    Random().fillNormal(draws);
    const float mean = std::reduce(draws.begin(), draws.end()) / static_cast<float>(draws.size());
    for (float& draw : draws) draw -= mean;
    return draws;
  }();
  return &table[random.below(static_cast<int>(table.size()) - beams + 1)];
}

PILOTAGE_VECTORISED void addNoise(std::span<float> ranges, const float* __restrict draws, float deviation,
                                  float reach) {
  float* __restrict values = ranges.data();
  const size_t count = ranges.size();
  for (size_t i = 0; i < count; ++i) {
    const float noisy = std::min(std::max(values[i] + deviation * draws[i], 0.0F), float{reach});
    values[i] = values[i] < reach ? noisy : reach;
  }
}

}  // namespace

RangeSensor::RangeSensor(Section& section, const SensorContext& context)
    : fan_(readFan(section)),
      groupSize_(section.count("group", 1, {1, kMostBeams}, "Neighbouring beams that are observed as one mean.")),
      offset_(section.number("offset", 0, {-1e3, 1e3}, "m", "How far ahead of the vehicle's centre it sits.")),
      noise_(static_cast<float>(
          section.number("noise", 0, {0, 1e3}, "m", "Standard deviation of the noise on each beam that hits."))),
      dropout_(section.number("dropout", 0, {0, 1}, "", "Chance that a beam is lost, and reads its full range.")),
      turnsWithVehicle_(
          section.flag("turns", true, "Whether it turns with the vehicle, or stays lined up with x.")),
      nearestSlot_(context.signals.provide(section.name() + "_min", "m", "The shortest beam, without noise.")) {
  if (fan_.beams() % groupSize_ != 0) {
    section.error("group", fmt::format("{} beams do not split into groups of {}; choose a divisor", fan_.beams(),
                                       groupSize_));
  }
  constexpr std::array kScalings{Scaling::Nearness, Scaling::Linear, Scaling::Log};
  const int scaling = section.choice("scaling", {"nearness", "linear", "log"}, "How a policy scales the ranges.");
  addSegment({section.name(), fan_.beams() / groupSize_, "m", 0, fan_.reach(), kScalings[scaling], Mirror::Reversed,
              fan_.reach()});
  if (!section.flag("minima", false,
                    "Also observes each group's shortest beam, after the means, since a mean hides thin things."))
    return;
  Segment minima = segments()[0];
  minima.name += ".minima";
  addSegment(std::move(minima));
}

Pose RangeSensor::mounted(const WorldState& world, int vehicle) const {
  const VehicleState& self = world.vehicles[vehicle];
  Vec2 place = offset_ == 0 ? self.pose.position : self.pose.toWorld({offset_, 0});
  if (offset_ != 0 && !self.body.encloses(place)) place = shortOfContact(world, vehicle, place);
  return {place, turnsWithVehicle_ ? self.pose.yaw : 0};
}

std::span<float> RangeSensor::scan(const WorldState& world, int vehicle, const Pose& pose) const {
  thread_local std::vector<Piece> pieces;
  thread_local std::vector<float> ranges;
  pieces.clear();
  world.collect(Box::around(pose.position, fan_.reach()), vehicle, pieces);
  keepAtHeights(pieces, {world.vehicles[vehicle].height, world.vehicles[vehicle].height});
  fan_.scan(pose, pieces, ranges);
  return ranges;
}

void RangeSensor::sense(WorldState& world, int vehicle, std::span<float> values) const {
  const std::span<float> ranges = scan(world, vehicle, mounted(world, vehicle));
  const auto reach = static_cast<float>(fan_.reach());
  world.vehicles[vehicle].signals[nearestSlot_] = readGroup(ranges.data(), fan_.beams(), reach).nearest;
  if (dropout_ > 0) {
    for (float& range : ranges) range = world.noise.chance(dropout_) ? reach : range;
  }
  if (noise_ > 0) addNoise(ranges, normalDraws(fan_.beams(), world.noise), noise_, reach);
  const size_t groups = segments()[0].size;
  for (size_t i = 0; i < groups; ++i) {
    const GroupReading group = groupSize_ == 1 ? GroupReading{ranges[i], ranges[i]}
                                               : readGroup(&ranges[i * groupSize_], groupSize_, reach);
    values[i] = std::min(group.sum / static_cast<float>(groupSize_), reach);
    if (values.size() > groups) values[groups + i] = group.nearest;
  }
}

void RangeSensor::sketch(const WorldState& world, int vehicle, Sketch& sketch) const {
  const Pose pose = mounted(world, vehicle);
  Sketch::Fan drawn{pose.position, fan_.reach(), fan_.fullCircle(), {}};
  int beam = 0;
  for (const float range : scan(world, vehicle, pose)) {
    drawn.ends.push_back(pose.position + Vec2::polar(pose.yaw + fan_.angle(beam++), range));
  }
  sketch.fans.push_back(std::move(drawn));
}

const RangeSensor* firstRangeSensor(const std::vector<std::shared_ptr<const Sensor>>& sensors) {
  for (const auto& sensor : sensors) {
    if (const auto* found = dynamic_cast<const RangeSensor*>(sensor.get())) return found;
  }
  return nullptr;
}

std::unique_ptr<Sensor> makeRangeSensor(Section& section, const SensorContext& context) {
  return std::make_unique<RangeSensor>(section, context);
}

}  // namespace pilotage
