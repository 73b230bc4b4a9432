#pragma once

#include "learn/torch/tensor.h"

namespace pilotage {

constexpr float kLeastLogDeviation = -5;
constexpr float kMostLogDeviation = 1;

struct SquashedSample {
  Tensor action;          ///< [..., controls], within ±1
  Tensor logProbability;  ///< [..., 1]
};

/// The action tanh(mean + deviation * noise) and its log density (Haarnoja et al., 2018, eq. 21), as one autograd
/// node. `outputs` hold the means, then the log deviations, which are cut to the limits above.
SquashedSample squashedGaussian(const Tensor& outputs, const Tensor& noise);

/// tanh alone, in a fraction of the time that LibTorch takes over so few values.
Tensor squash(const Tensor& outputs);

}  // namespace pilotage
