#pragma once

// The headers in this folder are private to the learner: nothing outside it, but its tests, includes LibTorch.

#include <ATen/core/ivalue.h>
// After that, since Clang in C++20 needs IValue complete before it sees the lists that hold it.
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

/// A node of the autograd graph that hands gradients on to `inputs`.
template <class Node, class... Inputs>
auto makeNode(const Inputs&... inputs) {
  // Later releases of LibTorch count a node's references within it.
  auto node = [] {
    if constexpr (std::is_base_of_v<c10::intrusive_ptr_target, Node>) {
      return c10::make_intrusive<Node>();
    } else {
      return std::make_shared<Node>();
    }
  }();
  node->set_next_edges(torch::autograd::collect_next_edges(inputs...));
  return node;
}

/// Those samples of a contiguous [group, sample, value] tensor. It is several times quicker than `index_select`.
inline Tensor pickRows(const Tensor& tensor, std::span<const int64_t> samples) {
  const int64_t width = tensor.size(2);
  Tensor picked = at::empty({tensor.size(0), std::ssize(samples), width});
  float* out = picked.data_ptr<float>();
  for (int64_t group = 0; group < tensor.size(0); ++group) {
    const float* rows = tensor.data_ptr<float>() + group * tensor.size(1) * width;
    for (const int64_t sample : samples) out = std::copy_n(rows + sample * width, width, out);
  }
  return picked;
}

}  // namespace pilotage
