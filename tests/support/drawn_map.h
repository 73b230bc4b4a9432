#pragma once

#include <fmt/format.h>

#include <QTemporaryDir>

#include "base/files.h"
#include "geometry/geometry.h"

namespace pilotage {

/// A ROS map of 0.1 m cells, drawn by the test, in a folder of its own. Row 0 is the lowest.
class DrawnMap {
 public:
  static constexpr int kWidth = 200;
  static constexpr int kHeight = 120;
  static constexpr uint8_t kFree = 254;

  /// A room of 18 by 10 m, in free space, with walls one cell thick.
  DrawnMap() : greys_(size_t{kWidth} * kHeight, kFree) { walls(10, 10, 190, 110); }

  uint8_t& at(int column, int row) { return greys_[size_t(kHeight - 1 - row) * kWidth + column]; }

  void line(int column, int row, int across, int up, int cells, uint8_t grey = 0) {
    for (int i = 0; i < cells; ++i) at(column + i * across, row + i * up) = grey;
  }

  /// A rectangle's sides, through these columns and rows.
  void walls(int left, int bottom, int right, int top) {
    for (const int row : {bottom, top}) line(left, row, 1, 0, right - left + 1);
    for (const int column : {left, right}) line(column, bottom, 0, 1, top - bottom + 1);
  }

  void fill(int left, int bottom, int right, int top, uint8_t grey) {
    for (int row = bottom; row <= top; ++row) line(left, row, 1, 0, right - left + 1, grey);
  }

  void invert() {
    for (uint8_t& grey : greys_) grey = 255 - grey;
  }

  fs::path file(const std::string& name) const { return fs::path(folder_.path().toStdString()) / name; }

  /// Writes the image and the description, with `from` in it replaced by `to`. Returns the description.
  fs::path save(const std::string& from = "#", const std::string& to = "#") const {
    writeFile(file("room.pgm"),
              fmt::format("P5\n{} {}\n255\n", kWidth, kHeight) + std::string(greys_.begin(), greys_.end()));
    std::string text = fmt::format(
        "image: room.pgm\nresolution: 0.1\norigin: [{}, {}, {}]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: "
        "0.196\n#",
        origin.position.x, origin.position.y, origin.yaw);
    writeFile(file("room.yaml"), text.replace(text.find(from), from.size(), to));
    return file("room.yaml");
  }

  Pose origin;

 private:
  QTemporaryDir folder_;
  std::vector<uint8_t> greys_;
};

}  // namespace pilotage
