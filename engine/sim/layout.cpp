#include "sim/layout.h"

#include <polyclipping/clipper.hpp>

#include "sim/layout_generator.h"

namespace pilotage {
namespace {

constexpr double kUnitsPerMetre = 1e4;    // Clipper works in integers
constexpr double kArcTolerance = 0.008;   // as a share of a roadway's width
constexpr double kInsetTolerance = 0.02;  // as a share of the distance
constexpr size_t kMostPassages = 10'000;
constexpr size_t kMostRoadwayPoints = 5000;

ClipperLib::Path toClipper(const std::vector<Vec2>& points, Vec2 origin = {}) {
  ClipperLib::Path path;
  for (const Vec2 point : points) {
    const Vec2 scaled = (point - origin) * kUnitsPerMetre;
    path.emplace_back(std::llround(scaled.x), std::llround(scaled.y));
  }
  return path;
}

std::vector<Vec2> fromClipper(const ClipperLib::Path& path, Vec2 origin = {}) {
  std::vector<Vec2> points;
  for (const ClipperLib::IntPoint point : path)
    points.push_back(origin +
                     Vec2{static_cast<double>(point.X), static_cast<double>(point.Y)} * (1 / kUnitsPerMetre));
  return points;
}

Shape outlineThrough(std::vector<Vec2> corners) {
  if (corners.front() != corners.back()) corners.push_back(corners.front());
  return {.points = std::move(corners), .solid = true, .material = Material::Wall};
}

std::vector<Layout> readDrawn(Section& section, const Box& /*bounds*/) {
  std::vector<Roadway> roadways;
  for (Section& part : section.parts("roadways", "Passages, by name.", kMostPassages)) {
    const auto points = toVectors(part.points("points", 2, "The centre line.", kMostRoadwayPoints));
    const double width = part.number("width", 3, {0.05, 1e4}, "m", "From wall to wall.");
    const double bend = part.number("bend", 0, {0, 1e5}, "m", "How far before a corner the line starts to curve.");
    const bool blind = part.flag("blind", false, "A dead end, cut off square.");
    const bool square =
        part.choice("corners", {"round", "square"}, "The shape of its outer corners and its ends.") == 1;
    if (points.empty()) continue;
    roadways.push_back({Polyline(points, bend), width, blind, square, part.name()});
    if (roadways.back().line.length() == 0)
      part.error("points", "the roadway is degenerate: give it two different points");
  }
  std::vector<Room> rooms;
  for (Section& part : section.parts("rooms", "Rectangles of floor, by name.", kMostPassages)) {
    const Point corner = part.point("corner", {0, 0}, {}, "The lower left corner.");
    const Point size = part.point("size", {4, 4}, {0.05, 1e6}, "Width and height.");
    rooms.push_back({part.name(), {{corner[0], corner[1]}, {corner[0] + size[0], corner[1] + size[1]}}});
  }
  if (roadways.empty() && rooms.empty()) section.error({}, "the layout has no floor; add 'roadways' or 'rooms'");
  if (hasErrors(section.problems())) return {};
  return {Layout::carve(std::move(roadways), rooms)};
}

std::vector<Layout> readOutlines(Section& section, const Box& /*bounds*/) {
  Layout layout;
  for (const auto& points :
       section.pointLists("outlines", 3, "Closed lines around the floor and around each island in it.")) {
    layout.outlines.push_back(outlineThrough(toVectors(points)));
  }
  if (layout.outlines.empty() && section.has("outlines")) section.error("outlines", "give at least one outline");
  if (auto map = section.optionalSection("map", "How an imported map lies. `import-map` writes it.")) {
    layout.map = {map->number("yaw_deg", 0, {-360, 360}, "°",
                              "The direction of its own x axis, which random places and `visits` cells follow."),
                  toVectors(map->points("reach_from", 1,
                                        "A start with no `x` or `y` lies where the vehicle could drive to from one "
                                        "of these points."))};
  }
  std::vector<Box> bounds(layout.outlines.size());
  std::ranges::transform(layout.outlines, bounds.begin(), &Shape::bounds);
  for (Shape& outline : layout.outlines) {
    // The middle of an edge, since outlines may touch at their corners.
    const Vec2 probe = (outline.points[0] + outline.points[1]) * 0.5;
    bool island = false;
    for (size_t i = 0; i < bounds.size(); ++i) {
      const Shape& other = layout.outlines[i];
      if (&other != &outline && bounds[i].contains(probe) && other.encloses(probe)) island = !island;
    }
    if ((signedArea(outline.points) > 0) != island) std::ranges::reverse(outline.points);
  }
  return {std::move(layout)};
}

}  // namespace

Layout Layout::carve(std::vector<Roadway> roadways, std::vector<Room> rooms) {
  using namespace ClipperLib;
  Clipper clipper;
  for (const Roadway& roadway : roadways) {
    ClipperOffset offset(2, kArcTolerance * roadway.width * kUnitsPerMetre);
    offset.AddPath(toClipper(roadway.line.points()), roadway.square ? jtMiter : jtRound,
                   roadway.blind    ? etOpenButt
                   : roadway.square ? etOpenSquare
                                    : etOpenRound);
    Paths strip;
    offset.Execute(strip, roadway.width / 2 * kUnitsPerMetre);
    clipper.AddPaths(strip, ptSubject, true);
  }
  for (const Room& room : rooms) {
    const auto [low, high] = room.box;
    clipper.AddPath(toClipper({low, {high.x, low.y}, high, {low.x, high.y}}), ptSubject, true);
  }
  Paths floor;
  clipper.ReverseSolution(true);
  clipper.Execute(ctUnion, floor, pftNonZero);
  CleanPolygons(floor, 0.002 * kUnitsPerMetre);

  Layout layout{{}, std::move(roadways), std::move(rooms)};
  for (const Path& path : floor) {
    if (path.size() >= 3) layout.outlines.push_back(outlineThrough(fromClipper(path)));
  }
  return layout;
}

std::vector<std::vector<Vec2>> insetOutlines(const std::vector<std::vector<Vec2>>& outlines, double distance) {
  using namespace ClipperLib;
  if (outlines.empty()) return {};
  const Vec2 origin = outlines[0][0];
  ClipperOffset offset(2, kInsetTolerance * distance * kUnitsPerMetre);
  for (const std::vector<Vec2>& outline : outlines)
    offset.AddPath(toClipper(outline, origin), jtRound, etClosedPolygon);
  Paths paths;
  offset.Execute(paths, -distance * kUnitsPerMetre);
  std::vector<std::vector<Vec2>> inset;
  for (const Path& path : paths) inset.push_back(fromClipper(path, origin));
  return inset;
}

std::vector<Layout> readLayouts(Section& section, const Box& bounds) {
  static const std::vector<PartType<std::vector<Layout> (*)(Section&, const Box&)>> types = {
      {"drawn", readDrawn},
      {"generated", readGeneratedLayouts},
      {"outlines", readOutlines},
  };
  const auto* type = chooseType(section, types, "Drawn from roadways and rooms, generated, or given as outlines.");
  return type != nullptr ? type->make(section, bounds) : std::vector<Layout>();
}

}  // namespace pilotage
