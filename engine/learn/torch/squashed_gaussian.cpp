#include "learn/torch/squashed_gaussian.h"

#include <numbers>

namespace pilotage {
namespace {

using torch::autograd::variable_list;

struct SquashNode : torch::autograd::Node {
  variable_list apply(variable_list&& gradients) override {
    const Tensor toAction = gradients[0].defined() ? gradients[0].contiguous() : at::zeros_like(action);
    const Tensor toDensity = gradients[1].defined() ? gradients[1].contiguous() : at::zeros({action.numel()});
    const Tensor result = at::empty_like(outputs);
    const size_t width = action.size(-1);
    const std::span<const float> actions = floatsOf(action);
    const std::span<const float> spreads = floatsOf(spread);
    const std::span<const float> given = floatsOf(outputs);
    const std::span<const float> byAction = floatsOf(toAction);
    const std::span<const float> byDensity = floatsOf(toDensity);
    const std::span<float> out = floatsOf(result);
    for (size_t row = 0, i = 0; i < actions.size(); ++row) {
      for (size_t mean = 2 * row * width; i < (row + 1) * width; ++i, ++mean) {
        const float logDeviation = given[mean + width];
        out[mean] = byAction[i] * (1 - actions[i] * actions[i]) + byDensity[row] * 2 * actions[i];
        const bool free = logDeviation >= kLeastLogDeviation && logDeviation <= kMostLogDeviation;
        out[mean + width] = free ? out[mean] * spreads[i] - byDensity[row] : 0;
      }
    }
    return {result};
  }

  Tensor outputs;
  Tensor action;
  Tensor spread;  // deviation * noise
};

struct TanhNode : torch::autograd::Node {
  variable_list apply(variable_list&& gradients) override {
    const Tensor result = at::empty(action.sizes());
    std::ranges::transform(floatsOf(gradients[0].contiguous()), floatsOf(action), floatsOf(result).begin(),
                           [](float gradient, float value) { return gradient * (1 - value * value); });
    return {result};
  }

  Tensor action;
};

}  // namespace

Tensor squash(const Tensor& outputs) {
  Tensor action = at::empty(outputs.sizes());
  std::ranges::transform(floatsOf(outputs), floatsOf(action).begin(),
                         [](float raw) { return 1 - 2 / (std::exp(2 * raw) + 1); });
  if (outputs.requires_grad()) {
    const auto node = makeNode<TanhNode>(outputs);
    node->action = action.detach();
    torch::autograd::create_gradient_edge(action, node);
  }
  return action;
}

SquashedSample squashedGaussian(const Tensor& outputs, const Tensor& noise) {
  // ln 4 from the squashing, and half of ln 2 pi from the normal density.
  constexpr float kConstant = 2 * std::numbers::ln2_v<float> + 0.9189385F;
  at::DimVector shape(noise.sizes());
  const size_t width = std::exchange(shape.back(), 1);
  SquashedSample sample{at::empty_like(noise), at::empty(shape)};
  const Tensor spread = at::empty_like(noise);
  const std::span<const float> given = floatsOf(outputs);
  const std::span<const float> draws = floatsOf(noise);
  const std::span<float> actions = floatsOf(sample.action);
  const std::span<float> densities = floatsOf(sample.logProbability);
  const std::span<float> spreads = floatsOf(spread);
  for (size_t row = 0, i = 0; row < densities.size(); ++row) {
    densities[row] = 0;
    for (size_t mean = 2 * row * width; i < (row + 1) * width; ++i, ++mean) {
      const float logDeviation = std::clamp(given[mean + width], kLeastLogDeviation, kMostLogDeviation);
      spreads[i] = std::exp(logDeviation) * draws[i];
      const float raw = given[mean] + spreads[i];
      const float fall = std::exp(-2 * std::abs(raw));
      actions[i] = std::copysign((1 - fall) / (1 + fall), raw);
      densities[row] +=
          2 * (std::abs(raw) + std::log(1 + fall)) - draws[i] * draws[i] / 2 - logDeviation - kConstant;
    }
  }
  if (outputs.requires_grad()) {
    const auto node = makeNode<SquashNode>(outputs);
    node->outputs = outputs;
    node->action = sample.action.detach();
    node->spread = spread;
    torch::autograd::create_gradient_edge(sample.action, node);
    torch::autograd::create_gradient_edge(sample.logProbability, node);
  }
  return sample;
}

}  // namespace pilotage
