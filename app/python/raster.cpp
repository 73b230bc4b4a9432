#include "raster.h"

#include <algorithm>

namespace pilotage {
namespace {

/// The first sample whose middle lies past a coordinate.
int sampleAfter(double coordinate, int count) {
  return static_cast<int>(std::clamp(std::ceil(coordinate - 0.5), 0.0, static_cast<double>(count)));
}

}  // namespace

Raster::Raster(int width, int height, const Box& view, Colour background)
    : columns_(width * kSamples),
      rows_(height * kSamples),
      centre_(view.centre()),
      scale_(std::min(columns_ / view.size().x, rows_ / view.size().y)),
      samples_(size_t(columns_) * rows_, background) {}

void Raster::fill(std::span<const Loop> loops, Colour colour) {
  const auto project = [this](Vec2 point) {
    return Vec2{columns_ / 2.0 + (point.x - centre_.x) * scale_, rows_ / 2.0 - (point.y - centre_.y) * scale_};
  };
  std::vector<std::pair<int, int>> crossings;  // row and column
  for (const Loop& loop : loops) {
    for (size_t i = 0; i < loop.size(); ++i) {
      const Vec2 from = project(loop[i]);
      const Vec2 to = project(loop[(i + 1) % loop.size()]);
      const int end = sampleAfter(std::max(from.y, to.y), rows_);
      for (int row = sampleAfter(std::min(from.y, to.y), rows_); row < end; ++row)
        crossings.emplace_back(
            row, sampleAfter(std::lerp(from.x, to.x, (row + 0.5 - from.y) / (to.y - from.y)), columns_));
    }
  }
  std::ranges::sort(crossings);
  for (size_t i = 0; i + 1 < crossings.size(); i += 2) {
    const auto [row, first] = crossings[i];
    std::fill_n(samples_.begin() + ptrdiff_t{row} * columns_ + first, crossings[i + 1].second - first, colour);
  }
}

void Raster::disc(Vec2 centre, double radius, Colour colour) {
  constexpr int kCorners = 40;
  Loop loop;
  for (int i = 0; i < kCorners; ++i) loop.push_back(centre + Vec2::polar(2 * kPi * i / kCorners, radius));
  fill(loop, colour);
}

void Raster::line(std::span<const Vec2> points, double width, Colour colour) {
  for (size_t i = 1; i < points.size(); ++i) {
    const Vec2 side = Vec2::polar((points[i] - points[i - 1]).angle() + kPi / 2, width / 2);
    fill(Loop{points[i - 1] + side, points[i] + side, points[i] - side, points[i - 1] - side}, colour);
    if (i > 1 && width > 2 * pixelSize()) disc(points[i - 1], width / 2, colour);
  }
}

std::string Raster::bytes() const {
  std::string image;
  image.reserve(3 * samples_.size() / kSamples / kSamples);
  for (int row = 0; row < rows_; row += kSamples) {
    for (int column = 0; column < columns_; column += kSamples) {
      const Colour* top = &samples_[size_t(row) * columns_ + column];
      for (const int shift : {16, 8, 0}) {
        unsigned sum = 0;
        for (const Colour sample : {top[0], top[1], top[columns_], top[columns_ + 1]})
          sum += sample >> shift & 0xFF;
        image.push_back(static_cast<char>(sum / 4));
      }
    }
  }
  return image;
}

}  // namespace pilotage
