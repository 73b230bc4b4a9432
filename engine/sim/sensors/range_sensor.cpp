#include "sim/sensors/range_sensor.h"

#include <fmt/format.h>

#include "base/simd.h"

namespace pilotage {
namespace {

BeamFan readFan(Section& section) {
  const int beams = section.count("beams", 11, {1, 16384}, "Number of beams, evenly spaced from right to left.");
  const double fieldOfView =
      section.number("fov_deg", 100, {0.1, 360}, "°", "Angle from the first beam to the last.");
  return {beams, fieldOfView,
          section.number("range", 60, {0.01, 1e5}, "m", "What a beam reads if it hits nothing.")};
}

struct GroupReading {
  float sum;
  float nearest;
  float hits;
};

PILOTAGE_VECTORISED GroupReading readGroup(const float* ranges, int count, float reach) {
  float sum = 0;
  float nearest = reach;
  float hits = 0;
#pragma omp simd reduction(+ : sum, hits) reduction(min : nearest) simdlen(8)
  for (int i = 0; i < count; ++i) {
    sum += ranges[i];
    nearest = ranges[i] < nearest ? ranges[i] : nearest;
    hits += ranges[i] < reach ? 1.0F : 0.0F;
  }
  return {sum, nearest, hits};
}

}  // namespace

RangeSensor::RangeSensor(Section& section, const SensorContext& context)
    : fan_(readFan(section)),
      groupSize_(section.count("group", 1, {1, 16384}, "Neighbouring beams that are observed as one mean.")),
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
  addSegment(
      {section.name(), fan_.beams() / groupSize_, "m", 0, fan_.reach(), kScalings[scaling], Mirror::Reversed});
  if (!section.flag("minima", false,
                    "Also observes each group's shortest beam, after the means, since a mean hides thin things."))
    return;
  Segment minima = segments()[0];
  minima.name += ".minima";
  addSegment(std::move(minima));
}

Pose RangeSensor::mounted(const VehicleState& vehicle) const {
  return {offset_ == 0 ? vehicle.pose.position : vehicle.pose.toWorld({offset_, 0}),
          turnsWithVehicle_ ? vehicle.pose.yaw : 0};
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
  const std::span<float> ranges = scan(world, vehicle, mounted(world.vehicles[vehicle]));
  const auto reach = static_cast<float>(fan_.reach());
  world.vehicles[vehicle].signals[nearestSlot_] = readGroup(ranges.data(), fan_.beams(), reach).nearest;
  if (dropout_ > 0) {
    for (float& range : ranges) range = world.noise.chance(dropout_) ? reach : range;
  }
  const size_t groups = segments()[0].size;
  for (size_t i = 0; i < groups; ++i) {
    const GroupReading group = groupSize_ == 1 ? GroupReading{ranges[i], ranges[i], ranges[i] < reach ? 1.0F : 0.0F}
                                               : readGroup(&ranges[i * groupSize_], groupSize_, reach);
    // The sum of the beams' independent noises is one normal draw.
    std::array<float, 2> noise{};
    if (noise_ > 0 && group.hits > 0) world.noise.fillNormal(noise);
    values[i] = std::clamp((group.sum + noise_ * std::sqrt(group.hits) * noise[0]) / static_cast<float>(groupSize_),
                           0.0F, reach);
    if (values.size() > groups) values[groups + i] = std::clamp(group.nearest + noise_ * noise[1], 0.0F, reach);
  }
}

void RangeSensor::sketch(const WorldState& world, int vehicle, Sketch& sketch) const {
  const Pose pose = mounted(world.vehicles[vehicle]);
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
