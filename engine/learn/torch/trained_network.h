#pragma once

#include <optional>

#include "learn/adam.h"
#include "learn/torch/network.h"

namespace pilotage {

/// A network with its optimiser and, if asked for, a target copy that trails it.
class TrainedNetwork : public Network {
 public:
  enum class Target { Without, With };

  TrainedNetwork(Network network, double maxGradientNorm, Target target)
      : Network(std::move(network)), adam_(values(), maxGradientNorm) {
    if (target == Target::With) target_ = clone();
  }

  const Network& target() const { return *target_; }
  void copyToTarget() { std::ranges::copy(values(), target_->values().begin()); }

  /// One step down a loss whose gradients with respect to `results` are given. The target then follows by
  /// `targetRate`.
  void descend(const std::vector<Tensor>& results, const std::vector<Tensor>& gradients, double learningRate,
               double targetRate = 0) {
    step(torch::autograd::grad(results, {parameters()}, gradients)[0], learningRate, targetRate);
  }

  void step(const Tensor& gradient, double learningRate, double targetRate = 0) {
    const Tensor dense = gradient.contiguous();
    adam_.prepare(floatsOf(dense), learningRate);
    forParts([&](size_t first, size_t count) {
      adam_.apply(floatsOf(dense), first, count);
      if (target_ && targetRate > 0) target_->follow(*this, targetRate, first, count);
    });
  }

  void persist(const StateIo& io) {
    adam_.persist(io);
    if (target_) io.fixed("target", target_->values());
  }

 private:
  Adam adam_;
  std::optional<Network> target_;
};

/// One step for several networks down the gradient of one loss. Returns the gradient of `other`, if that is
/// defined.
inline Tensor descendTogether(const std::vector<TrainedNetwork*>& networks, const Tensor& loss, double learningRate,
                              const Tensor& other = {}) {
  std::vector<Tensor> parameters;
  parameters.reserve(networks.size() + 1);
  for (const TrainedNetwork* network : networks) parameters.push_back(network->parameters());
  if (other.defined()) parameters.push_back(other);
  const std::vector<Tensor> gradients = torch::autograd::grad({loss}, parameters);
  for (size_t i = 0; i < networks.size(); ++i) networks[i]->step(gradients[i], learningRate);
  return other.defined() ? gradients.back() : Tensor();
}

}  // namespace pilotage
