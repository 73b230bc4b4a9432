#pragma once

#include <array>
#include <vector>

#include "geometry/geometry.h"

namespace pilotage {

/// The plane cut into squares, or into hexagons with a flat side facing x. Cell (0, 0) of the squares has a corner
/// at the origin, and that of the hexagons its centre.
struct Tiling {
  using Cell = std::array<int, 2>;

  Cell cellAt(Vec2 point) const {
    if (!hexagons)
      return {static_cast<int>(std::floor(point.x / side)), static_cast<int>(std::floor(point.y / side))};
    // Three axes that sum to zero are rounded, and the one that moved most is made to fit the others.
    const double r = point.y / (1.5 * side);
    const double q = point.x / (std::numbers::sqrt3 * side) - r / 2;
    double roundQ = std::round(q);
    double roundR = std::round(r);
    const double roundSum = std::round(q + r);
    const double errorQ = std::abs(roundQ - q);
    const double errorR = std::abs(roundR - r);
    if (std::max(errorQ, errorR) > std::abs(roundSum - q - r)) {
      if (errorQ > errorR) {
        roundQ = roundSum - roundR;
      } else {
        roundR = roundSum - roundQ;
      }
    }
    return {static_cast<int>(roundQ), static_cast<int>(roundR)};
  }

  Vec2 centreOf(Cell cell) const {
    if (!hexagons) return Vec2{cell[0] + 0.5, cell[1] + 0.5} * side;
    return Vec2{std::numbers::sqrt3 * (cell[0] + cell[1] / 2.0), 1.5 * cell[1]} * side;
  }

  /// The cells that share a side with any cell, as steps from it, counter-clockwise from x.
  std::vector<Cell> neighbours() const {
    if (!hexagons) return {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
  }

  std::vector<Vec2> cornersOf(Cell cell) const {
    std::vector<Vec2> corners(hexagons ? 6 : 4);
    for (size_t i = 0; i < corners.size(); ++i) {
      const double angle = (2 * static_cast<double>(i) + 1) * kPi / static_cast<double>(corners.size());
      corners[i] = centreOf(cell) + Vec2::polar(angle, hexagons ? side : side / std::numbers::sqrt2);
    }
    return corners;
  }

  bool hexagons = false;
  double side = 1;  ///< m
};

}  // namespace pilotage
