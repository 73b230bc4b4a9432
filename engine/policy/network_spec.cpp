#include "policy/network_spec.h"

#include <algorithm>

namespace pilotage {

NetworkSpec::NetworkSpec(int inputs, const std::vector<LayerSpec>& layers) {
  for (const LayerSpec& spec : layers) {
    LayerLayout layer{spec, inputs, parameterCount_};
    layer.bias = layer.weights + static_cast<size_t>(inputs + spec.joined) * spec.width;
    layer.gain = layer.bias + spec.width;
    parameterCount_ = layer.gain + (spec.normalised ? 2 * spec.width : 0);
    layers_.push_back(layer);
    inputs = spec.width;
  }
}

int NetworkSpec::joined() const {
  return std::ranges::max(layers_, {}, &LayerLayout::joined).joined;
}

std::vector<float> NetworkSpec::initialParameters(Random& random, float outputScale) const {
  std::vector<float> parameters(parameterCount_);
  for (const LayerLayout& layer : layers_) {
    const double bound = (&layer == &layers_.back() ? outputScale : 1) / std::sqrt(layer.inputs + layer.joined);
    for (size_t i = layer.weights; i < layer.gain; ++i)
      parameters[i] = static_cast<float>(random.uniform(-bound, bound));
    if (layer.normalised) std::fill_n(&parameters[layer.gain], layer.width, 1.0F);
  }
  return parameters;
}

}  // namespace pilotage
