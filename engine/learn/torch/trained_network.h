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
  void updateTarget(double rate) { target_->follow(*this, rate); }

  /// One step down the gradient of `loss`. Returns the loss.
  double descend(const Tensor& loss, double learningRate) {
    step(torch::autograd::grad({loss}, {parameters()})[0], learningRate);
    return loss.item<float>();
  }
  void step(const Tensor& gradient, double learningRate) { adam_.step(floatsOf(gradient), learningRate); }

  void persist(const StateIo& io) {
    adam_.persist(io);
    if (target_) io.fixed("target", target_->values());
  }

 private:
  Adam adam_;
  std::optional<Network> target_;
};

}  // namespace pilotage
