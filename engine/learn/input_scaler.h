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

  // For each value of a frame: input = raw * factor + offset, or log(max(raw, floor)) in raw's place if floor > 0.
  const std::vector<float>& factors() const { return factors_; }
  const std::vector<float>& offsets() const { return offsets_; }
  std::vector<float> logFloors() const;

 private:
  struct LogRun {
    int first;
    int count;
    float floor;
  };

  std::vector<float> factors_;
  std::vector<float> offsets_;
  std::vector<LogRun> logRuns_;
  std::vector<int> mirrorSources_;
  std::vector<float> mirrorFactors_;
  std::vector<float> mirrorOffsets_;
};

}  // namespace pilotage
