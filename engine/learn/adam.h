#pragma once

#include <span>

#include "base/aligned.h"
#include "base/archive.h"

namespace pilotage {

/// Adam (Kingma and Ba, 2015) over one flat array of parameters, in a single pass.
class Adam {
 public:
  /// A gradient longer than `maxNorm` is shortened to it; 0 sets no limit.
  Adam(std::span<float> parameters, double maxNorm);

  void step(std::span<const float> gradient, double learningRate) {
    prepare(gradient, learningRate);
    apply(gradient, 0, gradient.size());
  }
  /// The same in two halves, so that threads can each `apply` the step to a part of the parameters.
  void prepare(std::span<const float> gradient, double learningRate);
  void apply(std::span<const float> gradient, size_t first, size_t count);
  /// Includes the parameters.
  void persist(const StateIo& io);

 private:
  std::span<float> parameters_;
  double maxNorm_;
  int64_t steps_ = 0;
  AlignedVector<float> mean_;
  AlignedVector<float> square_;
  float scale_ = 1;
  float stepSize_ = 0;
  float squareCorrection_ = 1;
};

}  // namespace pilotage
