#include "geometry/floor_parts.h"

#include <deque>
#include <mutex>

#include "geometry/layout.h"

namespace pilotage {
namespace {

constexpr size_t kRememberedFloors = 4;

void addOutline(FloorPart& part, std::vector<Vec2> corners) {
  part.area += signedArea(corners);
  corners.push_back(corners.front());
  part.outlines.add({.points = std::move(corners), .solid = true});
}

/// The innermost part around a hole. `parts` run from the smallest outermost line to the largest.
FloorPart* partAround(const std::vector<Vec2>& hole, std::vector<FloorPart>& parts) {
  const Vec2 probe = (hole[0] + hole[1]) * 0.5;
  const double holeArea = -signedArea(hole);
  std::vector<FloorPart*> near;
  for (FloorPart& part : parts) {
    const Vec2 size = part.bounds.size();
    if (part.bounds.contains(probe) && size.x * size.y > holeArea) near.push_back(&part);
  }
  for (FloorPart* part : near) {
    // The last needs no test, which spares the longest line.
    if (part == near.back() || part->outlines.shapes()[0].encloses(probe)) return part;
  }
  return nullptr;
}

std::vector<FloorPart> divide(const Outlines& outlines, double width) {
  Outlines inset = insetOutlines(outlines, width / 2);
  std::vector<FloorPart> parts;
  for (const std::vector<Vec2>& outline : inset) {
    if (signedArea(outline) <= 0) continue;
    FloorPart& part = parts.emplace_back();
    addOutline(part, outline);
    part.bounds = part.outlines.shapes()[0].bounds();
    part.radius = width / 2;
  }
  std::ranges::stable_sort(parts, {}, &FloorPart::area);
  for (std::vector<Vec2>& outline : inset) {
    if (signedArea(outline) >= 0) continue;
    if (FloorPart* part = partAround(outline, parts)) addOutline(*part, std::move(outline));
  }
  std::ranges::stable_sort(parts, std::greater(), &FloorPart::area);
  return parts;
}

}  // namespace

bool FloorPart::reaches(Vec2 point) const {
  if (!bounds.grown(radius).contains(point)) return false;
  if (outlines.insideOddNumber(point)) return true;
  // A little less than the radius, as the outlines' arcs are cut into chords.
  const double reach = 0.95 * radius;
  std::vector<Piece> pieces;
  outlines.collect(Box::around(point, reach), pieces);
  return std::ranges::any_of(pieces, [&](const Piece& piece) { return piece.distanceTo(point) < reach; });
}

double FloorPart::distanceToOutlines(Vec2 point) const {
  double least = kInfinity;
  for (const Shape& outline : outlines.shapes()) least = std::min(least, Piece::whole(outline).distanceTo(point));
  return least;
}

double passableWidth(double bodyWidth) {
  return std::ceil(120 * bodyWidth - 1e-6) / 100;
}

std::shared_ptr<const std::vector<FloorPart>> divideFloor(const Outlines& outlines, double width) {
  struct Answer {
    Outlines outlines;
    double width;
    std::shared_ptr<const std::vector<FloorPart>> parts;
  };
  static std::mutex mutex;
  static std::deque<Answer> answers;
  const std::lock_guard lock(mutex);
  for (const Answer& answer : answers) {
    if (answer.width == width && answer.outlines == outlines) return answer.parts;
  }
  if (answers.size() == kRememberedFloors) answers.pop_front();
  answers.push_back({outlines, width, std::make_shared<const std::vector<FloorPart>>(divide(outlines, width))});
  return answers.back().parts;
}

}  // namespace pilotage
