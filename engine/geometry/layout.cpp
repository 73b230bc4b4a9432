#include "geometry/layout.h"

#include <clipper.hpp>

namespace pilotage {
namespace {

constexpr double kUnitsPerMetre = 1e4;    // Clipper works in integers
constexpr double kArcTolerance = 0.008;   // as a share of a roadway's width
constexpr double kInsetTolerance = 0.02;  // as a share of the distance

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

}  // namespace

Shape outlineThrough(std::vector<Vec2> corners) {
  if (corners.front() != corners.back()) corners.push_back(corners.front());
  return {.points = std::move(corners), .solid = true, .material = Material::Wall};
}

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

}  // namespace pilotage
