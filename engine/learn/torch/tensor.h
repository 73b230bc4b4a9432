#pragma once

// The headers in this folder are private to the learner: nothing outside it, but its tests, includes LibTorch.

#include <ATen/ATen.h>
#include <torch/csrc/autograd/autograd.h>
#include <torch/csrc/autograd/custom_function.h>

#include <span>

namespace pilotage {

using at::Tensor;

/// The values of a contiguous float tensor on the CPU.
inline std::span<float> floatsOf(const Tensor& tensor) {
  return {tensor.data_ptr<float>(), static_cast<size_t>(tensor.numel())};
}

}  // namespace pilotage
