#pragma once

#include <span>
#include <vector>

#include "base/archive.h"

namespace pilotage {

/// Adam (Kingma and Ba, 2015) over one flat array of parameters, in a single pass.
class Adam {
 public:
  /// A gradient longer than `maxNorm` is shortened to it; 0 sets no limit.
  Adam(std::span<float> parameters, double maxNorm);

  void step(std::span<const float> gradient, double learningRate);
  /// Includes the parameters.
  void persist(const StateIo& io);

 private:
  std::span<float> parameters_;
  double maxNorm_;
  int64_t steps_ = 0;
  std::vector<float> mean_;
  std::vector<float> square_;
};

}  // namespace pilotage
