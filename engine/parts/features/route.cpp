#include "parts/features/route.h"

#include <fmt/format.h>

#include <set>

namespace pilotage {
namespace {

struct Zone {
  double from = 0;
  double to = 0;
  std::optional<double> grade;
  std::optional<double> speedLimit;
  std::optional<double> grip;
};

Zone readZone(Section& section, double routeLength) {
  Zone zone{section.number("from", 0, {}, "m", "Where it starts, along the route."),
            section.number("to", 0, {}, "m", "Where it ends."),
            section.optionalNumber("grade", {-1, 1}, "", "Rise over run: 0.08 is an 8% climb."),
            section.optionalNumber("speed_limit", {0.1, 200}, "m/s", "In place of the route's."),
            section.optionalNumber("grip", {0.01, 2}, "", "In place of the route's.")};
  if (zone.to <= zone.from) {
    section.error("to", "a zone must end after it starts; give 'from' and a larger 'to'");
  } else if (routeLength > 0 && (zone.from < 0 || zone.to > routeLength + 1e-6)) {
    section.error(
        zone.from < 0 ? "from" : "to",
        fmt::format(
            "the zone lies outside the route, which runs from 0 to {:.6g} m; move it, or lengthen the route",
            routeLength));
  }
  return zone;
}

/// Where zones overlap, the later one's values hold.
std::vector<Route::Stretch> cutIntoStretches(const RoadConditions& plain, const std::vector<Zone>& zones) {
  std::set<double> cuts{-kInfinity};
  for (const Zone& zone : zones) cuts.insert({zone.from, zone.to});
  std::vector<Route::Stretch> stretches;
  for (const double cut : cuts) {
    RoadConditions here = plain;
    for (const Zone& zone : zones) {
      if (cut < zone.from || cut >= zone.to) continue;
      here = {zone.grade.value_or(here.grade), zone.speedLimit.value_or(here.speedLimit),
              zone.grip.value_or(here.grip)};
    }
    stretches.push_back({cut, here});
  }
  return stretches;
}

Route::Blocks readBlocks(Section section, double routeLength) {
  Route::Blocks blocks{
      section.place(),
      section.numbers("at", {0, routeLength > 0 ? routeLength : 1e9}, "m",
                      "The places of those that are always there."),
      section.countRange("count", {0}, {0, 1000}, "How many more go at random places."),
      section.number("spacing", 400, {0, 1e6}, "m",
                     "Least distance from a random one to another, to either end and to any zone."),
      section.number("stand", 5, {0, 1e4}, "s",
                     "How long the whole convoy must stand, under 0.1 m/s, for one to clear."),
      section.number("within", 30, {0.1, 1e4}, "m", "How near the leader must be meanwhile.")};
  return blocks;
}

Route::Start readStart(Section section, double routeLength) {
  return {
      section.range("at", {0}, {0, routeLength > 0 ? routeLength : 1e9}, "m", "Where the leader's nose starts."),
      section.range("gap", {15}, {0.1, 1e4}, "m", "From each vehicle's tail to the next one's nose."),
      section.range("pace", {0}, {0, 1}, "", "Starting speed, as a share of what is safe there."),
      section.number("near_events", 0, {0, 1}, "",
                     "Share of episodes that start instead just before an obstacle or a change of zone."),
      section.range("lead", {20, 200}, {1, 1e6}, "m", "How far before it.")};
}

}  // namespace

std::optional<Route> Route::read(Section& section) {
  Route route;
  const auto points = toVectors(section.points("points", 2, "The centre line."));
  const double bend = section.number("bend", 0, {0, 1e5}, "m", "How far before a corner the line starts to curve.");
  if (!points.empty()) route.line = Polyline(points, bend);
  const double length = points.empty() ? 0 : route.line.length();
  if (!points.empty() && length == 0)
    section.error("points", "the route has no length; give it two different points");
  route.width = section.number("width", 7, {0.1, 1e3}, "m", "Of the road.");
  route.sight = section.number("sight", 150, {1, 1e6}, "m", "From how far obstacles and limits are sensed.");
  route.gapBand =
      section.range("gap_band", {10, 20}, {0, 1e4}, "m", "The gaps to keep: the signals `gap_low` and `gap_high`.");
  const RoadConditions plain{0, section.number("speed_limit", 15, {0.1, 200}, "m/s", "Outside the zones."),
                             section.number("grip", 0.8, {0.01, 2}, "", "Friction coefficient outside the zones.")};
  std::vector<Zone> zones;
  for (Section& part : section.parts("zones", "Stretches with their own grade, limit or grip, by name.", 10'000)) {
    zones.push_back(readZone(part, length));
    route.zones.emplace_back(zones.back().from, zones.back().to);
  }
  route.stretches = cutIntoStretches(plain, zones);
  route.blocks =
      readBlocks(section.section("obstacles", "Across the road, until the convoy has stood before them."), length);
  route.start = readStart(
      section.section("start", "Where the convoy starts; the vehicles' own `start` is not used."), length);
  return length > 0 ? std::optional(std::move(route)) : std::nullopt;
}

size_t Route::stretchAt(double place) const {
  return std::ranges::upper_bound(stretches, place, {}, &Stretch::from) - stretches.begin() - 1;
}

double Route::lowestLimit(double from, double to) const {
  double lowest = kInfinity;
  for (size_t i = stretchAt(from); i < stretches.size() && stretches[i].from <= to; ++i) {
    lowest = std::min(lowest, stretches[i].conditions.speedLimit);
  }
  return lowest;
}

Pose Route::poseOf(double nose, double length) const {
  const Vec2 front = line.at(nose).position;
  const Vec2 along = front - line.at(nose - length).position;
  return {front - along * (length / 2 / along.length()), along.angle()};
}

Shape Route::blockShape(double place) const {
  constexpr double kThickness = 1.2;
  const Pose face = line.at(place);
  Shape shape = Shape::box(kThickness, width).placed({face.toWorld({kThickness / 2, 0}), face.yaw});
  shape.obstacle = Shape::kUnnamed;
  shape.material = Material::Metal;
  return shape;
}

}  // namespace pilotage
