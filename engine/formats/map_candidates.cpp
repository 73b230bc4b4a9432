#include "formats/map_candidates.h"

#include <numeric>

namespace pilotage {
namespace {

constexpr size_t kMostCandidates = 48;
constexpr int kSampledRows = 25;
constexpr size_t kSamplesInARow = 6;

/// The stretches of a level line that lie in the part, each as its length and the x of its middle, longest first.
std::vector<std::pair<double, double>> stretchesAt(const FloorPart& part, double y) {
  std::vector<double> crossings;
  for (const Shape& outline : part.outlines.shapes()) {
    for (size_t i = 1; i < outline.points.size(); ++i) {
      const Vec2 a = outline.points[i - 1];
      const Vec2 b = outline.points[i];
      if ((a.y > y) != (b.y > y)) crossings.push_back(std::lerp(a.x, b.x, (y - a.y) / (b.y - a.y)));
    }
  }
  std::ranges::sort(crossings);
  std::vector<std::pair<double, double>> stretches;
  for (size_t i = 1; i < crossings.size(); i += 2)
    stretches.emplace_back(crossings[i] - crossings[i - 1], std::midpoint(crossings[i - 1], crossings[i]));
  std::ranges::sort(stretches, std::greater());
  return stretches;
}

Vec2 roomyPointIn(const FloorPart& part) {
  Vec2 best = part.outlines.shapes()[0].points[0];
  double bestClearance = 0;
  for (int row = 0; row < kSampledRows; ++row) {
    const double y = std::lerp(part.bounds.low.y, part.bounds.high.y, (row + 0.5) / kSampledRows);
    auto stretches = stretchesAt(part, y);
    stretches.resize(std::min(stretches.size(), kSamplesInARow));
    for (const auto& [length, x] : stretches) {
      if (const double clearance = part.distanceToOutlines({x, y}); clearance > bestClearance) {
        best = {x, y};
        bestClearance = clearance;
      }
    }
  }
  return best;
}

void measure(FloorCandidate& candidate, const RosMap& map) {
  const FloorPart& part = *candidate.part;
  const Box image{{}, Vec2{1.0 * map.width, 1.0 * map.height} * map.resolution};
  const Box awayFromEdge = image.grown(-part.radius - map.resolution / 2);
  for (const Shape& outline : part.outlines.shapes()) {
    for (size_t i = 1; i < outline.points.size(); ++i) {
      const Vec2 a = outline.points[i - 1];
      const Vec2 b = outline.points[i];
      (awayFromEdge.contains((a + b) * 0.5) ? candidate.wallLength : candidate.edgeLength) += (b - a).length();
    }
  }
  // The part holds the disc's centre, and the disc covers a strip more all round.
  candidate.area = part.area + part.radius * (candidate.wallLength + candidate.edgeLength + kPi * part.radius);
  candidate.centre = roomyPointIn(part);
}

/// Compares the candidates of one map. Its measure is that a map is made to show the walls of its floor: a lane
/// runs along both of a track's walls, and the infield and the outside along only one each.
class Contest {
 public:
  explicit Contest(const std::vector<FloorCandidate>& all) : all_(all) {}

  /// Open, and with little wall but the backs of the enclosed candidates' walls.
  bool isOutside(const FloorCandidate& candidate) const {
    double enclosedWalls = 0;
    for (const FloorCandidate& other : all_) {
      if (!other.open() && (candidate.painted || !other.painted)) enclosedWalls += other.wallLength;
    }
    return candidate.open() && candidate.wallLength < 2 * enclosedWalls;
  }

  bool beats(const FloorCandidate& a, const FloorCandidate& b) const {
    if (a.open() && !b.open()) return a.wallLength >= 4 * b.wallLength;
    if (whiteAgainstPaint(a, b) || laneAgainstField(a, b)) return true;
    if (whiteAgainstPaint(b, a) || laneAgainstField(b, a)) return false;
    if (isLoop(b) && 2 * b.wallLength >= a.wallLength) return false;
    return a.area >= 2 * b.area && a.wallLength >= 0.75 * b.wallLength && !b.surrounds(a);
  }

 private:
  /// Whether it runs round other free space, of a size that counts beside its own.
  bool isLoop(const FloorCandidate& candidate) const {
    double inside = 0;
    for (const FloorCandidate& other : all_) inside += candidate.surrounds(other) ? other.area : 0;
    return !candidate.open() && inside >= candidate.area / 4;
  }

  /// A grey loop round a white field may be a road or a thick wall, so that stays undecided.
  bool whiteAgainstPaint(const FloorCandidate& white, const FloorCandidate& paint) const {
    return !white.painted && paint.painted && 2 * white.wallLength >= paint.wallLength &&
           (isLoop(white) || !isLoop(paint));
  }

  bool laneAgainstField(const FloorCandidate& lane, const FloorCandidate& field) const {
    if (!isLoop(lane) || (lane.painted && !field.painted)) return false;
    // An infield is bare. With walls of its own, it may as well be a building within a fence.
    if (lane.surrounds(field)) return !isLoop(field) && lane.wallLength >= 1.5 * field.wallLength;
    return 2 * lane.meanWidth() <= field.meanWidth() && 2 * lane.wallLength >= field.wallLength;
  }

  const std::vector<FloorCandidate>& all_;
};

}  // namespace

std::vector<FloorCandidate> FloorCandidate::within(const MapRegions& regions, int region, double width) {
  const auto parts = divideFloor(regions.outlines(region), width);
  std::vector<FloorCandidate> found;
  for (size_t i = 0; i < std::min(parts->size(), kMostCandidates); ++i) {
    found.push_back({region, regions.all()[region].painted, {parts, &(*parts)[i]}});
    measure(found.back(), regions.map());
  }
  return found;
}

std::vector<FloorCandidate> FloorCandidate::onMap(const MapRegions& regions, double width) {
  std::vector<int> largest(regions.all().size());
  std::iota(largest.begin(), largest.end(), 0);
  std::ranges::stable_sort(largest, std::greater(), [&](int region) { return regions.all()[region].cells; });
  if (largest.size() > kMostCandidates) largest.erase(largest.begin() + kMostCandidates, largest.end());
  std::vector<FloorCandidate> found;
  for (const int region : largest) std::ranges::move(within(regions, region, width), std::back_inserter(found));
  std::ranges::stable_sort(found, std::greater(), &FloorCandidate::area);
  found.resize(std::min(found.size(), kMostCandidates));
  return found;
}

bool FloorCandidate::surrounds(const FloorCandidate& other) const {
  const Box inner = other.part->bounds.grown(part->radius);
  return part->bounds.contains(inner.low) && part->bounds.contains(inner.high);
}

std::vector<FloorCandidate> likeliestFloors(const std::vector<FloorCandidate>& candidates) {
  const Contest contest(candidates);
  std::vector<FloorCandidate> inside = candidates;
  std::erase_if(inside, [&](const FloorCandidate& candidate) { return contest.isOutside(candidate); });
  std::vector<FloorCandidate> unbeaten;
  for (const FloorCandidate& candidate : inside) {
    const auto beatsIt = [&](const FloorCandidate& other) { return contest.beats(other, candidate); };
    if (std::ranges::none_of(inside, beatsIt)) unbeaten.push_back(candidate);
  }
  return unbeaten.empty() ? inside : unbeaten;
}

}  // namespace pilotage
