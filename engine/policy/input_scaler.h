#pragma once

#include <span>
#include <vector>

#include "base/spaces.h"

namespace pilotage {

/// Turns raw frames into network inputs, as their segments say.
class InputScaler {
 public:
  explicit InputScaler(const Spaces& spaces);

  /// `raw` holds any number of whole frames.
  void scale(std::span<const float> raw, float* scaled) const;
  /// Reflects one scaled frame from left to right.
  void mirror(const float* scaled, float* mirrored) const;

  // For each value of a frame: input = raw * factor + offset. Where reach > 0, raw is first brought within
  // [0, reach]; where floor > 0, log(max(raw, floor)) takes its place.
  std::vector<float> reaches() const;
  const std::vector<float>& factors() const { return factors_; }
  const std::vector<float>& offsets() const { return offsets_; }
  std::vector<float> logFloors() const;

 private:
  /// Values that need more than a factor and an offset.
  struct SpecialRun {
    int first;
    int count;
    float reach;
    float logFloor;
  };

  std::vector<float> factors_;
  std::vector<float> offsets_;
  std::vector<SpecialRun> specialRuns_;
  std::vector<int> mirrorSources_;
  std::vector<float> mirrorFactors_;
  std::vector<float> mirrorOffsets_;
};

}  // namespace pilotage
