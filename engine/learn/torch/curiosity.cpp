#include "learn/curiosity.h"

#include "learn/torch/trained_network.h"

namespace pilotage {
namespace {

constexpr double kForwardShare = 0.2;  // of the loss
constexpr double kLargestReward = 1;

Tensor rowsOf(std::span<const float> values, int64_t width) {
  return at::from_blob(const_cast<float*>(values.data()), {1, std::ssize(values) / width, width});
}

/// An encoder, an inverse model that makes its features those which actions affect, and a forward model whose error
/// in those features is the reward.
class CuriosityModule : public Curiosity {
 public:
  CuriosityModule(const Spaces& spaces, const CuriositySettings& settings, Random& random, const Hardware& hardware)
      : settings_(settings),
        inputs_(spaces.observationSize()),
        actionSize_(spaces.actionSize()),
        choices_(static_cast<int>(spaces.actions.size())),
        encoder_(makeNetwork(inputs_, 0, settings.features, random, hardware)),
        forward_(makeNetwork(settings.features, actionWidth(), settings.features, random, hardware)),
        inverse_(makeNetwork(settings.features, settings.features, actionWidth(), random, hardware)) {}

  void reward(const Steps& steps, std::span<float> rewards) override {
    const Tensor foreseen =
        forward_.frozen(encoder_.frozen(rowsOf(steps.observations, inputs_)), encoded(steps.actions));
    const Tensor surprise =
        forwardError(foreseen, encoder_.frozen(rowsOf(steps.next, inputs_))) * settings_.strength;
    const std::span<const float> values = floatsOf(surprise);
    for (size_t row = 0; row < rewards.size(); ++row) {
      const bool present = steps.status[row] != Status::Absent;
      rewards[row] = present ? std::min<float>(values[row], kLargestReward) : 0;
      if (!present) continue;
      keep(steps.observations, row, inputs_, observations_);
      keep(steps.actions, row, actionSize_, actions_);
      keep(steps.next, row, inputs_, next_);
    }
  }

  std::optional<Losses> learn() override {
    if (std::ssize(actions_) < int64_t{settings_.batch} * actionSize_) return std::nullopt;
    // Whole batches only, since every new number of rows would need its own kernels.
    const auto whole = [&](const std::vector<float>& kept, size_t width) {
      return std::span(kept).last(settings_.batch * width);
    };
    const Tensor before = encoder_(rowsOf(whole(observations_, inputs_), inputs_));
    const Tensor after = encoder_(rowsOf(whole(next_, inputs_), inputs_));
    const Tensor actions = encoded(whole(actions_, actionSize_));
    const Tensor guess = inverse_(before, after);
    const Tensor inverseLoss =
        (choices_ > 0 ? -(guess.log_softmax(2) * actions) : (guess - actions).square()).sum(2).mean();
    const Tensor forwardLoss = forwardError(forward_(before.detach(), actions), after.detach()).mean();
    descendTogether({&encoder_, &forward_, &inverse_},
                    kForwardShare * forwardLoss + (1 - kForwardShare) * inverseLoss, settings_.learningRate);
    observations_.clear();
    actions_.clear();
    next_.clear();
    return Losses{forwardLoss.item<double>(), inverseLoss.item<double>()};
  }

  void persist(const StateIo& io) override {
    encoder_.persist(io.scope("encoder"));
    forward_.persist(io.scope("forward"));
    inverse_.persist(io.scope("inverse"));
    io.values("observations", observations_);
    io.values("actions", actions_);
    io.values("next", next_);
  }

 private:
  int actionWidth() const { return choices_ > 0 ? choices_ : actionSize_; }

  TrainedNetwork makeNetwork(int inputs, int joined, int outputs, Random& random, const Hardware& hardware) const {
    const NetworkSpec spec(inputs, {{settings_.width, Activation::Relu, false, joined}, {outputs}});
    return {Network(spec, {}, random, hardware), 0, TrainedNetwork::Target::Without};
  }

  static Tensor forwardError(const Tensor& foreseen, const Tensor& actual) {
    return (foreseen - actual).square().sum(2) / 2;
  }

  static void keep(std::span<const float> rows, size_t row, size_t width, std::vector<float>& kept) {
    kept.insert(kept.end(), &rows[row * width], &rows[row * width] + width);
  }

  Tensor encoded(std::span<const float> actions) const {
    const Tensor rows = rowsOf(actions, actionSize_);
    return choices_ > 0 ? (rows == at::arange(choices_)).to(at::kFloat) : rows.clamp(-1, 1);
  }

  CuriositySettings settings_;
  int inputs_;
  int actionSize_;
  int choices_;
  TrainedNetwork encoder_;
  TrainedNetwork forward_;
  TrainedNetwork inverse_;
  std::vector<float> observations_;
  std::vector<float> actions_;
  std::vector<float> next_;
};

}  // namespace

std::unique_ptr<Curiosity> Curiosity::make(const Spaces& spaces, const CuriositySettings& settings, Random& random,
                                           const Hardware& hardware) {
  return std::make_unique<CuriosityModule>(spaces, settings, random, hardware);
}

}  // namespace pilotage
