#include "learn/imitation.h"

#include "learn/torch/trained_network.h"
#include "policy/input_scaler.h"

namespace pilotage {
namespace {

constexpr int kUpdates = 1500;
constexpr int kBatch = 128;
constexpr double kLearningRate = 0.002;
constexpr double kInputNoise = 0.03;     // so that so few steps are not learned by heart
constexpr double kFurthestAction = 0.9;  // beyond it tanh is too flat to learn on from
constexpr double kLogDeviation = -1.5;   // of an actor that also gives its own
constexpr double kLogitsPerValue = 30;   // action values differ by little beside an episode's reward

/// Every exemplary step, as [group, sample, value].
struct Examples {
  Tensor inputs;
  Tensor actions;
  Tensor present;
};

Examples examplesOf(const Policy& policy, const Lesson& lesson) {
  const InputScaler scaler(policy.spaces);
  const TeamShape shape = policy.shape();
  std::vector<float> inputs;
  std::vector<float> actions;
  std::vector<float> present;
  for (const TaughtStep& step : lesson) {
    if (!step.exemplary) continue;
    inputs.resize(inputs.size() + step.observations.size());
    scaler.scale(step.observations, &inputs[inputs.size() - step.observations.size()]);
    std::ranges::copy(unitActionsOf(policy.spaces, step.actions), std::back_inserter(actions));
    for (int group = 0; group < shape.groups; ++group) {
      const auto members = std::span(step.result.status).subspan(size_t(group) * shape.members, shape.members);
      present.push_back(std::ranges::count(members, Status::Absent) < shape.members ? 1 : 0);
    }
  }
  const auto byGroup = [&](const std::vector<float>& values, int width) {
    return at::tensor(values).view({-1, shape.groups, width}).transpose(0, 1).contiguous();
  };
  return {byGroup(inputs, shape.inputs), byGroup(actions, shape.actions), byGroup(present, 1)};
}

/// By sample.
Tensor imitationLoss(Head head, const Tensor& outputs, const Tensor& actions) {
  if (picksAnAction(head)) {
    const Tensor scores = head == Head::DuelingScores ? outputs.slice(2, 1) : outputs;
    const Tensor logits = head == Head::Logits ? scores : scores * kLogitsPerValue;
    return -logits.log_softmax(2).gather(2, actions.to(at::kLong));
  }
  const int64_t controls = actions.size(2);
  const Tensor means = outputs.slice(2, 0, controls);
  const Tensor errors =
      head == Head::Squashed ? means.tanh() - actions.clamp(-kFurthestAction, kFurthestAction) : means - actions;
  return errors.square().sum(2, true) + 0.1 * (outputs.slice(2, controls) - kLogDeviation).square().sum(2, true);
}

void ignoreMemory(Policy& policy) {
  const LayerLayout& first = policy.network.layers()[0];
  for (size_t owner = 0; owner < policy.parameters.size(); owner += policy.network.parameterCount())
    std::fill_n(&policy.parameters[owner + first.weights + size_t(first.inputs) * first.width],
                size_t(first.joined) * first.width, 0.0F);
}

}  // namespace

std::vector<float> unitActionsOf(const Spaces& spaces, std::span<const float> physical) {
  std::vector<float> unit(physical.begin(), physical.end());
  for (size_t i = 0; !spaces.discrete() && i < unit.size(); ++i) {
    const Control& control = spaces.controls[i % spaces.controls.size()];
    const double span = control.high - control.low;
    unit[i] = span > 0 ? static_cast<float>(std::clamp(2 * (physical[i] - control.low) / span - 1, -1.0, 1.0)) : 0;
  }
  return unit;
}

Policy imitated(Policy policy, const Lesson& lesson, Random& random, const Hardware& hardware) {
  const Examples examples = examplesOf(policy, lesson);
  const TeamShape shape = policy.shape();
  TrainedNetwork network(Network(policy.network, {shape.owners, 1}, random, hardware, 0.1F), 0,
                         TrainedNetwork::Target::Without);
  const Tensor memory = policy.cell ? at::zeros({shape.groups, kBatch, policy.network.joined()}) : Tensor();
  const Tensor noise = at::empty({shape.groups, kBatch, shape.inputs});
  std::vector<int64_t> samples(kBatch);
  for (int update = 0; update < kUpdates; ++update) {
    for (int64_t& sample : samples) sample = random.below(static_cast<int>(examples.inputs.size(1)));
    random.fillNormal(floatsOf(noise));
    const Tensor outputs = network(at::add(pickRows(examples.inputs, samples), noise, kInputNoise), memory);
    const Tensor losses = imitationLoss(policy.head, outputs, pickRows(examples.actions, samples));
    descendTogether({&network}, (losses * pickRows(examples.present, samples)).mean(),
                    kLearningRate * (1 - static_cast<double>(update) / kUpdates));
  }
  std::ranges::copy(network.values(), policy.parameters.begin());
  ignoreMemory(policy);
  return policy;
}

}  // namespace pilotage
