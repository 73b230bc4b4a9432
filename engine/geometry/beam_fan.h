#pragma once

#include <span>
#include <vector>

#include "geometry/shape_index.h"

namespace pilotage {

/// Evenly spaced rays from one point, in order of increasing angle and symmetric about straight ahead.
///
/// A scan meets each nearby edge with only the beams that it spans, which is many times quicker than one ray cast
/// for each beam.
class BeamFan {
 public:
  BeamFan(int beams, double fieldOfView, double reach);

  int beams() const { return beams_; }
  double reach() const { return reach_; }
  bool fullCircle() const { return fullCircle_; }
  double angle(int beam) const { return first_ + beam * step_; }

  /// Leaves one range for each beam in `ranges`. A beam that hits nothing reads `reach`.
  void scan(const Pose& pose, std::span<const Piece> pieces, std::vector<float>& ranges) const;

 private:
  int beams_;
  double reach_;
  bool fullCircle_;
  double step_;
  double first_;
  std::vector<float> cosines_;  // padded to whole blocks
  std::vector<float> sines_;
};

}  // namespace pilotage
