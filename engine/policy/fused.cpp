#include "policy/fused.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/aligned.h"
#include "base/simd.h"

namespace pilotage {
namespace {

/// One layer's part of the tape.
struct Trace {
  Trace(const LayerLayout& layer, int rows, float* start)
      : widened(start),
        normal(widened + (layer.joined > 0 ? size_t(rows) * (layer.inputs + layer.joined) : 0)),
        inverseDeviation(normal + (layer.normalised ? size_t(rows) * layer.width : 0)),
        output(inverseDeviation + (layer.normalised ? rows : 0)) {}

  static size_t width(const LayerLayout& layer) {
    return (layer.joined > 0 ? layer.inputs + layer.joined : 0) + (layer.normalised ? layer.width + 1 : 0) +
           layer.width;
  }

  float* widened;  // the layer's input beside the joined columns
  float* normal;   // after normalising, before gain and shift
  float* inverseDeviation;
  float* output;
};

void widen(const LayerLayout& layer, int rows, const float* input, const float* joined, float* widened) {
  for (int row = 0; row < rows; ++row, input += layer.inputs, joined += layer.joined) {
    widened = std::copy_n(joined, layer.joined, std::copy_n(input, layer.inputs, widened));
  }
}

PILOTAGE_VECTORISED PILOTAGE_ANY_ORDER void normalise(int rows, int width, const float* __restrict gain,
                                                      const Trace& trace) {
  const auto count = static_cast<float>(width);
  for (int row = 0; row < rows; ++row) {
    float* __restrict normal = trace.normal + size_t(row) * width;
    float* __restrict output = trace.output + size_t(row) * width;
    float sum = 0;
    float squares = 0;
    for (int i = 0; i < width; ++i) sum += normal[i];
    const float mean = sum / count;
    for (int i = 0; i < width; ++i) squares += (normal[i] - mean) * (normal[i] - mean);
    const float inverse = trace.inverseDeviation[row] = 1 / std::sqrt(squares / count + kNormEpsilon);
    for (int i = 0; i < width; ++i) {
      normal[i] = (normal[i] - mean) * inverse;
      output[i] = normal[i] * gain[i] + gain[width + i];
    }
  }
}

PILOTAGE_VECTORISED PILOTAGE_ANY_ORDER void normaliseBackward(int rows, int width, const float* __restrict gain,
                                                              const Trace& trace, float* __restrict gradients,
                                                              float* __restrict gainGradient) {
  const auto count = static_cast<float>(width);
  if (gainGradient != nullptr) std::fill_n(gainGradient, 2 * width, 0.0F);
  for (int row = 0; row < rows; ++row, gradients += width) {
    const float* __restrict normal = trace.normal + size_t(row) * width;
    if (gainGradient != nullptr) {
      for (int i = 0; i < width; ++i) gainGradient[i] += gradients[i] * normal[i];
      for (int i = 0; i < width; ++i) gainGradient[width + i] += gradients[i];
    }
    float sum = 0;
    float along = 0;
    for (int i = 0; i < width; ++i) {
      gradients[i] *= gain[i];
      sum += gradients[i];
      along += gradients[i] * normal[i];
    }
    const float inverse = trace.inverseDeviation[row];
    for (int i = 0; i < width; ++i)
      gradients[i] = inverse * (gradients[i] - sum / count - normal[i] * (along / count));
  }
}

PILOTAGE_VECTORISED void activate(Activation activation, size_t count, float* values) {
  if (activation == Activation::Relu) {
    for (size_t i = 0; i < count; ++i) values[i] = std::max(float{values[i]}, 0.0F);
  } else if (activation == Activation::Tanh) {
    for (size_t i = 0; i < count; ++i) values[i] = 1 - 2 / (std::exp(2 * values[i]) + 1);
  }
}

PILOTAGE_VECTORISED void activateBackward(Activation activation, size_t count, const float* __restrict outputs,
                                          float* __restrict gradients) {
  if (activation == Activation::Relu) {
    for (size_t i = 0; i < count; ++i) gradients[i] *= outputs[i] > 0 ? 1.0F : 0.0F;
  } else if (activation == Activation::Tanh) {
    for (size_t i = 0; i < count; ++i) gradients[i] *= 1 - outputs[i] * outputs[i];
  }
}

PILOTAGE_VECTORISED void sumRows(int rows, int width, const float* __restrict values, float* __restrict sums) {
  std::fill_n(sums, width, 0.0F);
  for (int row = 0; row < rows; ++row, values += width) {
    for (int i = 0; i < width; ++i) sums[i] += values[i];
  }
}

}  // namespace

size_t FusedPass::tapeWidth(const NetworkSpec& spec) {
  size_t width = 0;
  for (const LayerLayout& layer : spec.layers()) width += Trace::width(layer);
  return width;
}

void FusedPass::forward(const float* joined, float* output) const {
  const float* values = input;
  float* start = tape;
  for (const LayerLayout& layer : spec.layers()) {
    Trace trace(layer, rows, start);
    start += rows * Trace::width(layer);
    if (&layer == &spec.layers().back()) trace.output = output;
    if (layer.joined > 0) widen(layer, rows, std::exchange(values, trace.widened), joined, trace.widened);
    const bool fusedRelu = layer.activation == Activation::Relu && !layer.normalised;
    multiply({precision, rows, layer.inputs + layer.joined, layer.width, false, false, fusedRelu}, values,
             parameters + layer.weights, parameters + layer.bias, layer.normalised ? trace.normal : trace.output);
    if (layer.normalised) normalise(rows, layer.width, parameters + layer.gain, trace);
    if (!fusedRelu) activate(layer.activation, size_t(rows) * layer.width, trace.output);
    values = trace.output;
  }
}

void FusedPass::backward(const float* outputGradient, const Gradients& gradients) const {
  thread_local std::array<AlignedVector<float>, 2> scratch;
  const std::vector<LayerLayout>& layers = spec.layers();
  const float* gradient = outputGradient;  // at the current layer's linear output
  float* start = tape + rows * tapeWidth(spec);
  for (size_t index = layers.size(); index-- > 0;) {
    const LayerLayout& layer = layers[index];
    start -= rows * Trace::width(layer);
    const float* weights = parameters + layer.weights;
    if (gradients.parameters != nullptr) {
      const float* own = index == 0 ? input : start - size_t(rows) * layer.inputs;
      multiply({precision, layer.inputs + layer.joined, rows, layer.width, true, false},
               layer.joined > 0 ? start : own, gradient, nullptr, gradients.parameters + layer.weights);
      sumRows(rows, layer.width, gradient, gradients.parameters + layer.bias);
    }
    if (layer.joined > 0 && gradients.joined != nullptr) {
      multiply({precision, rows, layer.width, layer.joined, false, true}, gradient,
               weights + size_t(layer.inputs) * layer.width, nullptr, gradients.joined);
      if (gradients.parameters == nullptr && gradients.input == nullptr) return;
    }
    const Product back{precision, rows, layer.width, layer.inputs, false, true};
    if (index == 0) {
      if (gradients.input != nullptr) multiply(back, gradient, weights, nullptr, gradients.input);
      return;
    }
    const LayerLayout& below = layers[index - 1];
    const Trace trace(below, rows, start - rows * Trace::width(below));
    AlignedVector<float>& next = scratch[index % 2];
    next.resize(std::max(next.size(), size_t(rows) * below.width));
    multiply(back, gradient, weights, nullptr, next.data());
    activateBackward(below.activation, size_t(rows) * below.width, trace.output, next.data());
    if (below.normalised) {
      normaliseBackward(rows, below.width, parameters + below.gain, trace, next.data(),
                        gradients.parameters != nullptr ? gradients.parameters + below.gain : nullptr);
    }
    gradient = next.data();
  }
}

}  // namespace pilotage
