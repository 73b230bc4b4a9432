#include "policy/actor.h"

#include <algorithm>
#include <numeric>

#include "policy/fused.h"

namespace pilotage {

namespace {

Readout readoutOfScores(Head head, std::span<const float> outputs) {
  const std::span<const float> scores = outputs.subspan(head == Head::DuelingScores ? 1 : 0);
  Readout readout{head == Head::Logits ? Readout::Kind::Chances : Readout::Kind::Values,
                  {scores.begin(), scores.end()}};
  const float highest = std::ranges::max(scores);
  if (head == Head::Logits)
    std::ranges::transform(scores, readout.scores.begin(), [=](float score) { return std::exp(score - highest); });
  const float sum = std::accumulate(readout.scores.begin(), readout.scores.end(), 0.0F);
  for (float& score : readout.scores) {
    if (head == Head::Logits) score /= sum;
    if (head == Head::DuelingScores) score += outputs[0] - sum / static_cast<float>(scores.size());
  }
  if (head != Head::Logits) readout.value = std::ranges::max(readout.scores);
  return readout;
}

}  // namespace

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

Actor::Actor(std::shared_ptr<const Policy> policy, int agents)
    : policy_(std::move(policy)), shape_(policy_->shape()), scaler_(policy_->spaces) {
  if (agents > 0 && policy_->team == TeamControl::Shared) shape_.groups = agents;
}

void Actor::act(std::span<const float> observations, std::span<float> actions, std::span<float> memory,
                std::span<Readout> readouts) const {
  thread_local std::vector<float> scaled;
  thread_local std::vector<float> outputs;
  const size_t rows = observations.size() / shape_.inputs;
  const size_t width = policy_->network.outputs();
  scaled.resize(observations.size());
  outputs.resize(rows * width);
  scaler_.scale(observations, scaled.data());
  if (policy_->cell)
    TeamNetwork{*policy_->cell, shape_, policy_->cellParameters.data()}.updateMemory(scaled, memory.data());
  TeamNetwork{policy_->network, shape_, policy_->parameters.data()}.run(scaled, memory.data(), outputs.data());
  for (size_t row = 0; row < rows; ++row) {
    greedyAction(policy_->head, std::span(outputs).subspan(row * width, width),
                 actions.subspan(row * shape_.actions, shape_.actions));
  }
  stretchActions(policy_->spaces, actions.first(rows * shape_.actions), actions);
  if (!readouts.empty()) explain({scaled, memory, outputs}, readouts);
}

std::vector<float> Actor::values(const Pass& pass, std::span<const float> actions) const {
  if (!policy_->critic) return {};
  const NetworkSpec& network = policy_->critic->network;
  TeamShape seen = shape_;
  seen.inputs = network.inputs();
  // A central critic also gets each teammate's input and action, starting with the next in line.
  const int teammates = seen.inputs == shape_.inputs ? 0 : shape_.groups - 1;
  if (seen.inputs != shape_.inputs + teammates * (shape_.inputs + shape_.actions)) return {};
  std::vector<float> inputs;
  for (int group = 0; group < shape_.groups; ++group) {
    for (int next = 0; next <= teammates; ++next) {
      const size_t other = (group + next) % shape_.groups;
      std::copy_n(&pass.inputs[other * shape_.inputs], shape_.inputs, std::back_inserter(inputs));
      if (next > 0) std::copy_n(&actions[other * shape_.actions], shape_.actions, std::back_inserter(inputs));
    }
  }
  std::vector<float> estimates(shape_.groups);
  TeamNetwork{network, seen, policy_->critic->parameters.data()}.run(
      inputs, policy_->cell ? pass.memory.data() : actions.data(), estimates.data());
  return estimates;
}

void Actor::explain(const Pass& pass, std::span<Readout> readouts) const {
  const size_t width = policy_->network.outputs();
  const auto outputsOf = [&](size_t group) { return pass.outputs.subspan(group * width, width); };
  std::vector<float> actions(size_t(shape_.groups) * shape_.actions);
  for (size_t group = 0; group < size_t(shape_.groups); ++group) {
    greedyAction(policy_->head, outputsOf(group),
                 std::span(actions).subspan(group * shape_.actions, shape_.actions));
  }
  const std::vector<float> estimates = values(pass, actions);
  const size_t controls = policy_->spaces.actionSize();
  for (size_t agent = 0; agent < readouts.size(); ++agent) {
    const size_t group = agent / shape_.members;
    Readout& readout = readouts[agent] = picksAnAction(policy_->head)
                                             ? readoutOfScores(policy_->head, outputsOf(group))
                                             : Readout{Readout::Kind::Controls};
    for (size_t i = 0; !picksAnAction(policy_->head) && i < controls; ++i) {
      const float control = readout.scores.emplace_back(actions[agent * controls + i]);
      if (width < 2 * size_t(shape_.actions)) continue;
      readout.spreads.push_back(
          std::exp(std::min(outputsOf(group)[shape_.actions + agent % shape_.members * controls + i], 1.0F)) *
          (1 - control * control));
    }
    if (!estimates.empty()) readout.value = estimates[group] * policy_->critic->unit;
    if (readout.value) *readout.value *= policy_->rewardUnit;
    if (readout.kind != Readout::Kind::Values) continue;
    for (float& score : readout.scores) score *= static_cast<float>(policy_->rewardUnit);
  }
}

}  // namespace pilotage
