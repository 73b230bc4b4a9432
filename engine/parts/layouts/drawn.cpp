#include "config/section.h"
#include "geometry/layout.h"

namespace pilotage {
namespace {

constexpr size_t kMostPassages = 10'000;
constexpr size_t kMostRoadwayPoints = 5000;

}  // namespace

std::vector<Layout> readDrawnLayout(Section& section, const Box& /*bounds*/) {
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

}  // namespace pilotage
