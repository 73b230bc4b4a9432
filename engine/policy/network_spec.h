#pragma once

#include <cstddef>
#include <vector>

#include "base/random.h"

namespace pilotage {

enum class Activation { None, Relu, Tanh };

/// A linear map, then layer normalisation if asked for, then the activation.
struct LayerSpec {
  int width = 0;
  Activation activation = Activation::None;
  bool normalised = false;
  int joined = 0;  ///< columns of a second input that join this layer's; at most one layer has any

  bool operator==(const LayerSpec&) const = default;
};

/// Where a layer's parameters stand in a network's flat array. Weights are [inputs + joined, width], row-major.
struct LayerLayout : LayerSpec {
  int inputs = 0;
  size_t weights = 0;
  size_t bias = 0;
  size_t gain = 0;  ///< of the normalisation, followed by its shift

  bool operator==(const LayerLayout&) const = default;
};

/// The one description of a network, from which the fused path, the plain path and the policy file are made.
class NetworkSpec {
 public:
  NetworkSpec() = default;
  NetworkSpec(int inputs, const std::vector<LayerSpec>& layers);

  int inputs() const { return layers_.front().inputs; }
  int outputs() const { return layers_.back().width; }
  int joined() const;
  const std::vector<LayerLayout>& layers() const { return layers_; }
  size_t parameterCount() const { return parameterCount_; }

  /// Uniform within 1 / sqrt(fan-in), and within `outputScale` times that in the last layer.
  std::vector<float> initialParameters(Random& random, float outputScale) const;

 private:
  std::vector<LayerLayout> layers_;
  size_t parameterCount_ = 0;
};

constexpr float kNormEpsilon = 1e-5F;

}  // namespace pilotage
