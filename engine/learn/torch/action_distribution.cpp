#include "learn/torch/action_distribution.h"

#include "learn/adam.h"

namespace pilotage {
namespace {

using torch::autograd::variable_list;

constexpr float kHalfLogTwoPi = 0.9189385F;

/// Writes the log of each action's probability.
void logSoftmax(std::span<const float> scores, float* logs) {
  const float highest = std::ranges::max(scores);
  float sum = 0;
  for (const float score : scores) sum += std::exp(score - highest);
  const float shift = highest + std::log(sum);
  for (const float score : scores) *logs++ = score - shift;
}

/// LibTorch's own softmax is slow over so few columns.
struct SoftmaxNode : torch::autograd::Node {
  variable_list apply(variable_list&& gradients) override {
    const auto dense = [&](size_t i) {
      return gradients[i].defined() ? gradients[i].contiguous() : at::zeros_like(entropy);
    };
    const Tensor toChosen = dense(0);
    const Tensor toEntropy = dense(1);
    const Tensor result = at::empty_like(logs);
    const size_t width = logs.size(2);
    const auto [byChosen, byEntropy, taken, entropies] =
        std::array{floatsOf(toChosen), floatsOf(toEntropy), floatsOf(actions), floatsOf(entropy)};
    const auto [log, chance, out] = std::array{floatsOf(logs), floatsOf(chances), floatsOf(result)};
    for (size_t row = 0; row < taken.size(); ++row) {
      for (size_t i = row * width; i < (row + 1) * width; ++i)
        out[i] = -chance[i] * (byChosen[row] + byEntropy[row] * (log[i] + entropies[row]));
      out[row * width + static_cast<size_t>(taken[row])] += byChosen[row];
    }
    return {result};
  }

  Tensor logs;
  Tensor chances;
  Tensor actions;
  Tensor entropy;
};

class Softmax : public ActionDistribution {
 public:
  explicit Softmax(int choices) : choices_(choices) {}

  Head head() const override { return Head::Logits; }
  int outputs() const override { return choices_; }

  float draw(int /*group*/, std::span<const float> scores, Random& random, std::span<float> action) const override {
    thread_local std::vector<float> logs;
    logs.resize(choices_);
    logSoftmax(scores, logs.data());
    int chosen = 0;
    for (double left = random.uniform(); chosen + 1 < choices_ && (left -= std::exp(logs[chosen])) >= 0;) ++chosen;
    action[0] = static_cast<float>(chosen);
    return logs[chosen];
  }

  Measures measure(const Tensor& scores, const Tensor& actions) const override {
    const auto node = makeNode<SoftmaxNode>(scores);
    node->actions = actions;
    node->logs = at::empty_like(scores);
    Measures measures{at::empty_like(actions), at::empty_like(actions)};
    const auto [given, logs, taken] = std::array{floatsOf(scores), floatsOf(node->logs), floatsOf(actions)};
    for (size_t first = 0; first < given.size(); first += choices_)
      logSoftmax(given.subspan(first, choices_), &logs[first]);
    node->chances = node->logs.exp();
    const auto [chances, chosen, entropy] =
        std::array{floatsOf(node->chances), floatsOf(measures.logProbability), floatsOf(measures.entropy)};
    for (size_t row = 0; row < taken.size(); ++row) {
      chosen[row] = logs[row * choices_ + static_cast<size_t>(taken[row])];
      entropy[row] = 0;
      for (size_t i = row * choices_; i < (row + 1) * choices_; ++i) entropy[row] -= chances[i] * logs[i];
    }
    node->entropy = measures.entropy.detach();
    torch::autograd::create_gradient_edge(measures.logProbability, node);
    torch::autograd::create_gradient_edge(measures.entropy, node);
    return measures;
  }

 private:
  int choices_;
};

class Normal : public ActionDistribution {
 public:
  Normal(const TeamShape& shape, double deviation)
      : owners_(shape.owners),
        logDeviations_(at::full({shape.owners, 1, shape.actions}, std::log(deviation)).requires_grad_()),
        adam_(floatsOf(logDeviations_), 0) {}

  Head head() const override { return Head::Clipped; }
  int outputs() const override { return static_cast<int>(logDeviations_.size(2)); }

  float draw(int group, std::span<const float> means, Random& random, std::span<float> action) const override {
    const std::span<const float> logs = floatsOf(logDeviations_).subspan(group % owners_ * action.size());
    float logProbability = 0;
    for (size_t i = 0; i < action.size(); ++i) {
      const float noise = random.normal();
      action[i] = means[i] + std::exp(logs[i]) * noise;
      logProbability -= noise * noise / 2 + logs[i] + kHalfLogTwoPi;
    }
    return logProbability;
  }

  Measures measure(const Tensor& means, const Tensor& actions) const override {
    const Tensor noise = (actions - means) * (-logDeviations_).exp();
    const Tensor spread = (logDeviations_ + kHalfLogTwoPi).sum(2, true);
    return {(noise * noise).sum(2, true) * -0.5 - spread, spread + outputs() / 2.0};
  }

  Tensor parameters() const override { return logDeviations_; }
  void step(const Tensor& gradient, double learningRate) override {
    adam_.step(floatsOf(gradient.contiguous()), learningRate);
  }
  void persist(const StateIo& io) override { adam_.persist(io); }

 private:
  int owners_;
  Tensor logDeviations_;
  Adam adam_;
};

}  // namespace

std::unique_ptr<ActionDistribution> ActionDistribution::make(const Spaces& spaces, const TeamShape& shape,
                                                             double deviation) {
  if (spaces.discrete()) return std::make_unique<Softmax>(static_cast<int>(spaces.actions.size()));
  return std::make_unique<Normal>(shape, deviation);
}

}  // namespace pilotage
