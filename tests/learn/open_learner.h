#pragma once

#include "learn/torch/tensor.h"
#include "toy_tasks.h"

namespace pilotage {

inline Tensor tensorOf(const std::vector<float>& values, at::IntArrayRef shape) {
  return at::tensor(values).view(shape);
}

/// A network without normalisation, in plain LibTorch. Each row is its input, then what joins it.
inline Tensor plainPass(const NetworkSpec& spec, const Tensor& parameters, Tensor rows) {
  const Tensor joined = rows.narrow(-1, spec.inputs(), spec.joined());
  rows = rows.narrow(-1, 0, spec.inputs());
  for (const LayerLayout& layer : spec.layers()) {
    if (layer.joined > 0) rows = at::cat({rows, joined}, -1);
    const int64_t inputs = layer.inputs + layer.joined;
    const Tensor weights =
        parameters.narrow(0, int64_t(layer.weights), inputs * layer.width).view({inputs, layer.width});
    rows = rows.matmul(weights) + parameters.narrow(0, int64_t(layer.bias), layer.width);
    if (layer.activation != Activation::None)
      rows = layer.activation == Activation::Tanh ? rows.tanh() : rows.relu();
  }
  return rows;
}

/// A learner whose state is read and changed through its checkpoint.
class OpenLearner {
 public:
  OpenLearner(const Spaces& spaces, const std::string& training, uint64_t seed = 0)
      : learner_(makeLearner(readAlgorithm(training, spaces), spaces, seed, workers_)), random_(seed, 8) {}

  Learner* operator->() const { return learner_.get(); }

  template <class T = float>
  std::vector<T> values(const std::string& name) const {
    Archive archive;
    learner_->persist({archive, StateIo::Direction::Save});
    std::vector<T> found;
    StateIo(archive, StateIo::Direction::Load).values(name, found);
    return found;
  }

  /// A copy, which autograd follows.
  Tensor tensor(const std::string& name) const { return at::tensor(values(name)).requires_grad_(); }

  /// Adds noise to each of these arrays.
  void disturb(const std::vector<std::string>& names, float deviation) {
    Archive archive;
    learner_->persist({archive, StateIo::Direction::Save});
    for (auto& [name, array] : archive.arrays) array.bytes = archive.buffers.emplace_back(array.bytes);
    for (const std::string& name : names) {
      std::vector<float> changed = values(name);
      for (float& value : changed) value += deviation * random_.normal();
      StateIo(archive, StateIo::Direction::Save).values(name, changed);
    }
    learner_->persist({archive, StateIo::Direction::Load});
  }

  /// How far the gradient of a network's one update is from that of `loss`, as a share of its length.
  double gradientError(const std::string& network, const Tensor& loss, const Tensor& parameters) const {
    const Tensor used = at::tensor(values(network + ".mean")) / 0.1;  // Adam's first moment, after one step
    const Tensor expected = torch::autograd::grad({loss}, {parameters}, {}, true)[0];
    return ((used - expected).norm() / expected.norm()).item<double>();
  }

 private:
  Workers workers_{1};
  std::unique_ptr<Learner> learner_;
  Random random_;
};

}  // namespace pilotage
