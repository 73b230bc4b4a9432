#include "parts/sensors/range_sensor.h"

#include <fmt/format.h>

#include <numeric>

#include "base/simd.h"
#include "parts/sensors/types.h"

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

Pose RangeSensor::mounted(const WorldState& world, int vehicle) const {
  const VehicleState& self = world.vehicles[vehicle];
  Vec2 place = settings_.offset == 0 ? self.pose.position : self.pose.toWorld({settings_.offset, 0});
  if (settings_.offset != 0 && !self.body.encloses(place)) place = shortOfContact(world, vehicle, place);
  return {place, settings_.turns ? self.pose.yaw : 0};
}

void RangeSensor::scan(const WorldState& world, int vehicle, const Pose& pose, std::vector<float>& ranges) const {
  thread_local std::vector<Piece> pieces;
  pieces.clear();
  world.collect(Box::around(pose.position, fan().reach()), vehicle, pieces);
  keepAtHeights(pieces, {world.vehicles[vehicle].height, world.vehicles[vehicle].height});
  fan().scan(pose, pieces, ranges);
}

void RangeSensor::measure(const WorldState& world, int vehicle, Random& noise, Reading& reading) const {
  Scan& measured = reused<Scan>(reading);
  const auto reach = static_cast<float>(fan().reach());
  scan(world, vehicle, mounted(world, vehicle), measured.ranges);
  measured.angleMin = fan().angle(0) - (settings_.turns ? 0 : world.vehicles[vehicle].pose.yaw);
  measured.angleIncrement = fan().angle(1) - fan().angle(0);
  measured.trueShortest = shortestOf(measured.ranges, reach);
  if (dropout_ > 0) {
    for (float& range : measured.ranges) range = noise.chance(dropout_) ? reach : range;
  }
  if (noise_ > 0) addNoise(measured.ranges, normalDraws(fan().beams(), noise), noise_, reach);
}

void RangeSensor::sketch(const WorldState& world, int vehicle, Sketch& sketch) const {
  const Pose pose = mounted(world, vehicle);
  Sketch::Fan drawn{pose.position, fan().reach(), fan().fullCircle(), {}};
  std::vector<float> ranges;
  scan(world, vehicle, pose, ranges);
  for (int beam = 0; beam < fan().beams(); ++beam)
    drawn.ends.push_back(pose.position + Vec2::polar(pose.yaw + fan().angle(beam), ranges[beam]));
  sketch.fans.push_back(std::move(drawn));
}

const RangeSensor* firstRangeSensor(const std::vector<std::shared_ptr<const Sensor>>& sensors) {
  for (const auto& sensor : sensors) {
    if (const auto* found = dynamic_cast<const RangeSensor*>(sensor.get())) return found;
  }
  return nullptr;
}

std::unique_ptr<Sensor> makeRangeSensor(Section& section, const SensorContext& context) {
  ScanEncoder::Settings settings{section.name(), readFan(section)};
  settings.group = section.count("group", 1, {1, kMostBeams}, "Neighbouring beams that are observed as one mean.");
  settings.offset = section.number("offset", 0, {-1e3, 1e3}, "m", "How far ahead of the vehicle's centre it sits.");
  const double noise =
      section.number("noise", 0, {0, 1e3}, "m", "Standard deviation of the noise on each beam that hits.");
  const double dropout =
      section.number("dropout", 0, {0, 1}, "", "Chance that a beam is lost, and reads its full range.");
  settings.turns = section.flag("turns", true, "Whether it turns with the vehicle, or stays lined up with x.");
  constexpr std::array kScalings{Scaling::Nearness, Scaling::Linear, Scaling::Log};
  settings.scaling =
      kScalings[section.choice("scaling", {"nearness", "linear", "log"}, "How a policy scales the ranges.")];
  settings.minima =
      section.flag("minima", false,
                   "Also observes each group's shortest beam, after the means, since a mean hides thin things.");
  if (settings.fan.beams() % settings.group != 0) {
    section.error("group", fmt::format("{} beams do not split into groups of {}; choose a divisor",
                                       settings.fan.beams(), settings.group));
  }
  const int shortest = context.signals.provide(section.name() + "_min", "m", "The shortest beam, without noise.");
  return std::make_unique<RangeSensor>(std::make_shared<ScanEncoder>(std::move(settings), shortest), noise,
                                       dropout);
}

}  // namespace pilotage
