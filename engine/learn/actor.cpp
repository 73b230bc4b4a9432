#include "learn/actor.h"

#include <algorithm>

#include "learn/fused.h"

namespace pilotage {

void decide(const NetworkSpec& network, const TeamShape& shape, const float* parameters,
            std::span<const float> inputs, float* outputs) {
  thread_local std::vector<float> buffer;
  const size_t inputSize = shape.inputs;
  const size_t outputSize = network.outputs();
  const size_t worlds = inputs.size() / (inputSize * shape.groups);
  buffer.resize(kWorldsPerDecision * (inputSize + outputSize + FusedPass::tapeWidth(network)));
  float* in = buffer.data();
  float* out = in + kWorldsPerDecision * inputSize;
  std::fill(in + worlds * inputSize, out, 0.0F);
  for (int group = 0; group < shape.groups; ++group) {
    for (size_t world = 0; world < worlds; ++world) {
      std::copy_n(&inputs[(world * shape.groups + group) * inputSize], inputSize, in + world * inputSize);
    }
    const float* own = parameters + group % shape.owners * network.parameterCount();
    FusedPass{network, kWorldsPerDecision, own, in, out + kWorldsPerDecision * outputSize}.forward(nullptr, out);
    for (size_t world = 0; world < worlds; ++world) {
      std::copy_n(out + world * outputSize, outputSize, outputs + (world * shape.groups + group) * outputSize);
    }
  }
}

Actor::Actor(std::shared_ptr<const Policy> policy)
    : policy_(std::move(policy)), shape_(policy_->shape()), scaler_(policy_->spaces) {}

void Actor::act(std::span<const float> observations, std::span<float> actions) {
  const size_t rows = observations.size() / shape_.inputs;
  const size_t width = policy_->network.outputs();
  inputs_.resize(observations.size());
  outputs_.resize(rows * width);
  scaler_.scale(observations, inputs_.data());
  decide(policy_->network, shape_, policy_->parameters.data(), inputs_, outputs_.data());
  for (size_t row = 0; row < rows; ++row) {
    greedyAction(policy_->head, std::span(outputs_).subspan(row * width, width),
                 actions.subspan(row * shape_.actions, shape_.actions));
  }
  stretchActions(policy_->spaces, actions.first(rows * shape_.actions), actions);
}

}  // namespace pilotage
