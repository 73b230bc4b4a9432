#include "formats/map_regions.h"

#include <fmt/format.h>

#include <array>
#include <tuple>

namespace pilotage {
namespace {

// In cells. A staircase at 45° lies 0.71 from its line, and the end of a thin wall must keep its width of 1.
constexpr double kTolerance = 0.75;
constexpr size_t kFewCorners = 8;
constexpr size_t kMaxVertices = 200'000;

/// Douglas and Peucker's method, for a line that ends where it starts.
std::vector<Vec2> simplified(const std::vector<Vec2>& loop) {
  std::vector<Vec2> kept{loop.front()};
  std::vector<size_t> pending{loop.size() - 1};
  for (size_t from = 0; !pending.empty();) {
    size_t farthest = from;
    double distance = kTolerance;
    for (size_t i = from + 1; i < pending.back(); ++i) {
      if (const double own = distanceToSegment(loop[i], loop[from], loop[pending.back()]); own > distance) {
        distance = own;
        farthest = i;
      }
    }
    if (farthest != from) {
      pending.push_back(farthest);
      continue;
    }
    from = pending.back();
    pending.pop_back();
    kept.push_back(loop[from]);
  }
  return loop.size() <= kFewCorners || kept.size() < 4 ? loop : kept;
}

}  // namespace

MapRegions::MapRegions(const RosMap& map) : map_(map), labels_(map.cells.size(), -1) {
  for (int row = 0; row < map.height; ++row) {
    for (int column = 0; column < map.width; ++column) {
      const size_t index = size_t(row) * map.width + column;
      const bool drivable = map.cells[index] == RosMap::Cell::Free || map.cells[index] == RosMap::Cell::Painted;
      if (labels_[index] < 0 && drivable) flood(column, row);
    }
  }
}

void MapRegions::flood(int column, int row) {
  const auto label = static_cast<int32_t>(regions_.size());
  const RosMap::Cell kind = map_.cells[size_t(row) * map_.width + column];
  Region& region = regions_.emplace_back(Region{0, kind == RosMap::Cell::Painted, row, row});
  const auto fresh = [&](int x, int y) {
    const size_t index = size_t(y) * map_.width + x;
    return x >= 0 && y >= 0 && x < map_.width && y < map_.height && labels_[index] < 0 && map_.cells[index] == kind;
  };
  for (std::vector<std::array<int, 2>> seeds{{column, row}}; !seeds.empty();) {
    auto [x, y] = seeds.back();
    seeds.pop_back();
    if (!fresh(x, y)) continue;
    while (fresh(x - 1, y)) --x;
    const int first = x;
    for (; fresh(x, y); ++x) {
      labels_[size_t(y) * map_.width + x] = label;
      for (const int other : {y - 1, y + 1}) {
        if (fresh(x, other) && (x == first || !fresh(x - 1, other))) seeds.push_back({x, other});
      }
    }
    region.cells += x - first;
    region.lastRow = std::max(region.lastRow, y);
  }
}

int MapRegions::at(Vec2 point) const {
  const Vec2 cell = point * (1 / map_.resolution);
  return at(static_cast<int>(std::clamp(std::floor(cell.x), -1.0, 1e9)),
            static_cast<int>(std::clamp(std::floor(cell.y), -1.0, 1e9)));
}

/// Walks along cell edges with the region on the left, from the lower left corner of a cell, heading east.
std::vector<Vec2> MapRegions::trace(int region, int column, int row, std::vector<bool>& traced) const {
  const auto inside = [&](int x, int y, int towardsX, int towardsY) {
    return at(x + (towardsX < 0 ? -1 : 0), y + (towardsY < 0 ? -1 : 0)) == region;
  };
  std::vector<Vec2> corners;
  int x = column;
  int y = row;
  int dx = 1;
  int dy = 0;
  do {
    if (dx == 1) traced[size_t(y) * map_.width + x] = true;
    x += dx;
    y += dy;
    const int turn = !inside(x, y, dx - dy, dy + dx) ? 1 : inside(x, y, dx + dy, dy - dx) ? -1 : 0;
    if (turn == 0) continue;
    corners.push_back({1.0 * x, 1.0 * y});
    std::tie(dx, dy) = std::pair(-dy * turn, dx * turn);
  } while (x != column || y != row || dx != 1);
  corners.push_back(corners.front());
  return corners;
}

Outlines MapRegions::outlines(int region) const {
  Outlines found;
  size_t vertices = 0;
  std::vector<bool> traced(labels_.size());
  for (int row = regions_[region].firstRow; row <= regions_[region].lastRow; ++row) {
    for (int column = 0; column < map_.width; ++column) {
      if (at(column, row) != region || at(column, row - 1) == region || traced[size_t(row) * map_.width + column])
        continue;
      std::vector<Vec2>& outline = found.emplace_back(simplified(trace(region, column, row, traced)));
      outline.pop_back();
      for (Vec2& corner : outline) corner = corner * map_.resolution;
      vertices += outline.size();
    }
  }
  if (vertices > kMaxVertices) {
    throw InputError(
        fmt::format("the map's walls need {} vertices, and the limit is {}; clean its speckle, or crop it",
                    vertices, kMaxVertices));
  }
  return found;
}

}  // namespace pilotage
