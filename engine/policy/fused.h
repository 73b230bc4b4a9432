#pragma once

#include "policy/matmul.h"
#include "policy/network_spec.h"

namespace pilotage {

/// A pass through a whole network for one block of rows, on the calling thread. All arrays are row-major.
struct FusedPass {
  /// Where gradients go. Those left null are not computed.
  struct Gradients {
    float* parameters = nullptr;
    float* input = nullptr;
    float* joined = nullptr;
  };

  /// Floats of `tape` for each row.
  static size_t tapeWidth(const NetworkSpec& spec);

  void forward(const float* joined, float* output) const;
  /// Needs the tape as `forward` left it. The last layer must be linear.
  void backward(const float* outputGradient, const Gradients& gradients) const;

  const NetworkSpec& spec;
  int rows;
  const float* parameters;
  const float* input;
  float* tape;
  Precision precision = Precision::Float32;
};

}  // namespace pilotage
