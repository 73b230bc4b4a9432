#include "learn/actor.h"

#include <algorithm>

#include "learn/fused.h"

namespace pilotage {

void TeamNetwork::run(std::span<const float> inputs, const float* joined, float* outputs) const {
  thread_local std::vector<float> buffer;
  const size_t inputSize = shape.inputs;
  const size_t joinedSize = spec.joined();
  const size_t outputSize = spec.outputs();
  const size_t worlds = inputs.size() / (inputSize * shape.groups);
  buffer.resize(std::max(buffer.size(),
                         kWorldsPerDecision * (inputSize + joinedSize + outputSize + FusedPass::tapeWidth(spec))));
  float* in = buffer.data();
  float* beside = in + kWorldsPerDecision * inputSize;
  float* out = beside + kWorldsPerDecision * joinedSize;
  std::fill(in + worlds * inputSize, out, 0.0F);
  for (int group = 0; group < shape.groups; ++group) {
    for (size_t world = 0, row = group; world < worlds; ++world, row += shape.groups) {
      std::copy_n(&inputs[row * inputSize], inputSize, in + world * inputSize);
      std::copy_n(joined + row * joinedSize, joinedSize, beside + world * joinedSize);
    }
    const float* own = parameters + group % shape.owners * spec.parameterCount();
    FusedPass{spec, kWorldsPerDecision, own, in, out + kWorldsPerDecision * outputSize}.forward(beside, out);
    for (size_t world = 0, row = group; world < worlds; ++world, row += shape.groups) {
      std::copy_n(out + world * outputSize, outputSize, outputs + row * outputSize);
    }
  }
}

void TeamNetwork::updateMemory(std::span<const float> inputs, float* memory) const {
  thread_local std::vector<float> gates;
  const size_t size = spec.joined();
  gates.resize(inputs.size() / shape.inputs * 2 * size);
  run(inputs, memory, gates.data());
  for (size_t first = 0; first < gates.size(); first += 2 * size) {
    for (size_t i = first; i < first + size; ++i, ++memory) {
      *memory += (1 - 2 / (std::exp(2 * gates[i + size]) + 1) - *memory) / (1 + std::exp(-gates[i]));
    }
  }
}

Actor::Actor(std::shared_ptr<const Policy> policy)
    : policy_(std::move(policy)),
      shape_(policy_->shape()),
      scaler_(policy_->spaces),
      memory_(size_t{kWorldsPerDecision} * shape_.groups * policy_->network.joined()) {}

void Actor::act(std::span<const float> observations, std::span<float> actions) {
  const size_t rows = observations.size() / shape_.inputs;
  const size_t width = policy_->network.outputs();
  inputs_.resize(observations.size());
  outputs_.resize(rows * width);
  scaler_.scale(observations, inputs_.data());
  if (policy_->cell)
    TeamNetwork{*policy_->cell, shape_, policy_->cellParameters.data()}.updateMemory(inputs_, memory_.data());
  TeamNetwork{policy_->network, shape_, policy_->parameters.data()}.run(inputs_, memory_.data(), outputs_.data());
  for (size_t row = 0; row < rows; ++row) {
    greedyAction(policy_->head, std::span(outputs_).subspan(row * width, width),
                 actions.subspan(row * shape_.actions, shape_.actions));
  }
  stretchActions(policy_->spaces, actions.first(rows * shape_.actions), actions);
}

void Actor::forget(size_t world) {
  const size_t size = memory_.size() / kWorldsPerDecision;
  std::ranges::fill(std::span(memory_).subspan(world * size, size), 0.0F);
}

void Actor::rememberAs(const Actor& other) {
  if (other.memory_.size() == memory_.size()) memory_ = other.memory_;
}

}  // namespace pilotage
