#include "formats/map_floor.h"

#include <fmt/format.h>

#include "formats/map_candidates.h"

namespace pilotage {
namespace {

// m. A narrower opening is a flaw in a wall. A wider one is a way, even if it is too narrow for this vehicle: were
// a lane to vanish for that reason, the infield would be taken for the floor.
constexpr double kWidestFlaw = 0.4;
constexpr size_t kMostOptions = 8;

using Candidates = std::vector<FloorCandidate>;

std::string listOptions(const std::vector<FloorOption>& options) {
  std::string text = "it is not clear which part of the map is the floor; choose one:";
  for (const auto& [start, description] : options)
    text += fmt::format("\n  --start {},{}  {}", start.x, start.y, description);
  return text;
}

FloorOption optionFor(const FloorCandidate& candidate, const RosMap& map) {
  const Vec2 point = map.origin.toWorld(candidate.centre);
  const double stepsPerMetre = std::pow(10, std::ceil(-std::log10(candidate.part->radius)));
  const auto rounded = [&](double metres) { return std::round(metres * stepsPerMetre) / stepsPerMetre + 0.0; };
  const Vec2 size = candidate.part->bounds.grown(candidate.part->radius).size();
  return {
      {rounded(point.x), rounded(point.y)},
      fmt::format("about {:.0f} m², within {:.1f} x {:.1f} m{}{}", candidate.area, size.x, size.y,
                  candidate.painted ? ", painted grey" : "", candidate.open() ? ", open to the image's edge" : "")};
}

[[noreturn]] void askForStart(Candidates likeliest, const Candidates& all, const RosMap& map) {
  likeliest.resize(std::min(likeliest.size(), kMostOptions));
  // What looked like rooms may be hollow obstacles, and the outside the floor.
  if (std::ranges::count(likeliest, all[0].part, &FloorCandidate::part) == 0) likeliest.push_back(all[0]);
  std::vector<FloorOption> options;
  for (const FloorCandidate& candidate : likeliest) options.push_back(optionFor(candidate, map));
  throw UnclearFloor(std::move(options));
}

/// One candidate, or several in one region. Throws UnclearFloor.
Candidates shownFloor(const Candidates& all, const RosMap& map) {
  Candidates likeliest = likeliestFloors(all);
  const auto surrounded = [&](const FloorCandidate& candidate) {
    return std::ranges::any_of(likeliest, [&](const FloorCandidate& other) { return other.surrounds(candidate); });
  };
  // Rooms side by side, with gaps between them that are too narrow to pass, are one floor.
  const auto joinsFirst = [&](const FloorCandidate& candidate) {
    return candidate.region == likeliest[0].region && !surrounded(candidate);
  };
  if (std::ranges::all_of(likeliest, joinsFirst)) return likeliest;
  // A robot that maps starts at (0, 0). A drawing often has it in the very middle or in a corner, which says
  // nothing.
  const Vec2 zero = map.origin.toLocal({});
  for (const FloorCandidate& candidate : likeliest) {
    if (candidate.part->reaches(zero) && !candidate.open() && !surrounded(candidate)) return {candidate};
  }
  askForStart(likeliest, all, map);
}

double gapTo(const FloorCandidate& candidate, Vec2 point) {
  return candidate.part->outlines.insideOddNumber(point) ? 0 : candidate.part->distanceToOutlines(point);
}

double areaOf(const Candidates& candidates) {
  double area = 0;
  for (const FloorCandidate& candidate : candidates) area += candidate.area;
  return area;
}

/// `chosen` are those of the region's `parts` that vehicles start in.
MapFloor floorOf(const MapRegions& regions, int region, const Candidates& parts, const Candidates& chosen,
                 const std::string& name) {
  const double cellArea = regions.map().resolution * regions.map().resolution;
  const bool open = std::ranges::any_of(chosen, &FloorCandidate::open);
  MapFloor floor{
      regions.outlines(region),
      {},
      fmt::format("{}, of {:.0f} m²{}", name, static_cast<double>(regions.all()[region].cells) * cellArea,
                  open ? ", open to the image's edge" : ""),
      parts.empty() ? 0 : areaOf(chosen) / areaOf(parts)};
  for (const FloorCandidate& candidate : chosen) floor.reachFrom.push_back(candidate.centre);
  return floor;
}

std::string regionAround(Vec2 point) {
  return fmt::format("the free region around {:.10g}, {:.10g}", point.x, point.y);
}

MapFloor floorAt(const MapRegions& regions, Vec2 start, double width) {
  const Vec2 point = regions.map().origin.toLocal(start);
  const int region = regions.at(point);
  if (region < 0) {
    throw InputError(
        fmt::format("the point {:.10g}, {:.10g} is on a wall, on unknown ground or off the map; choose a free one",
                    start.x, start.y));
  }
  if (regions.all()[region].painted) {
    // Then the paint is a colour of floor, and joins the white.
    RosMap unpainted = regions.map();
    std::ranges::replace(unpainted.cells, RosMap::Cell::Painted, RosMap::Cell::Free);
    MapFloor floor = floorAt(MapRegions(unpainted), start, width);
    floor.description += ", grey paint included";
    return floor;
  }
  const Candidates parts = FloorCandidate::within(regions, region, width);
  const auto nearest = std::ranges::min_element(parts, {}, [&](const auto& part) { return gapTo(part, point); });
  return floorOf(regions, region, parts, parts.empty() ? Candidates() : Candidates{*nearest}, regionAround(start));
}

}  // namespace

UnclearFloor::UnclearFloor(std::vector<FloorOption> options)
    : InputError(listOptions(options)), options_(std::move(options)) {}

MapFloor MapFloor::choose(const MapRegions& regions, std::optional<Vec2> start, double vehicleWidth) {
  const double width = passableWidth(vehicleWidth);
  if (start) return floorAt(regions, *start, width);
  const Candidates all = FloorCandidate::onMap(regions, std::min(width, kWidestFlaw));
  if (all.empty()) return {};
  const Candidates shown = shownFloor(all, regions.map());
  const bool holdsZero = shown[0].part->outlines.insideOddNumber(regions.map().origin.toLocal({}));
  const Vec2 centre = holdsZero ? Vec2() : optionFor(shown[0], regions.map()).start;
  if (shown[0].painted) return floorAt(regions, centre, width);

  const Candidates parts = FloorCandidate::within(regions, shown[0].region, width);
  Candidates chosen;
  for (const FloorCandidate& part : parts) {
    const auto holdsIt = [&](const FloorCandidate& candidate) { return candidate.part->reaches(part.centre); };
    if (std::ranges::any_of(shown, holdsIt) && (chosen.empty() || 2 * part.area > chosen[0].area))
      chosen.push_back(part);
  }
  return floorOf(regions, shown[0].region, parts, chosen, regionAround(centre));
}

}  // namespace pilotage
