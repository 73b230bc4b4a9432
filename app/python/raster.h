#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "geometry/geometry.h"

namespace pilotage {

/// Fills shapes of the world into an image, for the Python package, which has no Qt to paint with.
class Raster {
 public:
  using Colour = uint32_t;  ///< 0xRRGGBB
  using Loop = std::vector<Vec2>;

  /// It shows all of `view`, in the middle.
  Raster(int width, int height, const Box& view, Colour background);

  /// In metres.
  double pixelSize() const { return kSamples / scale_; }
  /// What an odd number of the loops enclose.
  void fill(std::span<const Loop> loops, Colour colour);
  void fill(const Loop& loop, Colour colour) { fill({&loop, 1}, colour); }
  void disc(Vec2 centre, double radius, Colour colour);
  void line(std::span<const Vec2> points, double width, Colour colour);
  /// Red, green and blue bytes, row by row from the top.
  std::string bytes() const;

 private:
  static constexpr int kSamples = 2;  // along each side of a pixel

  int columns_;
  int rows_;
  Vec2 centre_;
  double scale_;  // samples in a metre
  std::vector<Colour> samples_;
};

}  // namespace pilotage
