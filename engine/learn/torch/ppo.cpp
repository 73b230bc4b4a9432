#include "learn/advantage.h"
#include "learn/make_learner.h"
#include "learn/reward_scaler.h"
#include "learn/torch/action_distribution.h"
#include "learn/torch/rollout.h"
#include "learn/torch/trained_network.h"

namespace pilotage {
namespace {

/// Proximal policy optimisation (Schulman et al., 2017), with a recurrent memory as a setting.
class Ppo : public Learner {
 public:
  Ppo(LearnerContext context, const PpoSettings& own)
      : Learner(std::move(context)),
        own_(own),
        distribution_(ActionDistribution::make(spaces(), shape(), own.deviation)),
        actor_(makeNetwork(withMemory(distribution_->outputs()), 0.05F)),
        critic_(makeNetwork(withMemory(1), 1)),
        rollout_(shape(), settings().worlds, own.rollout, own.memory),
        rewardScaler_(size_t(settings().worlds) * spaces().agents, settings().discount) {
    if (own.memory == 0) return;
    cell_.emplace(makeNetwork(
        {{settings().hidden[0], settings().activation}, {2 * own.memory, Activation::None, false, own.memory}}, 1));
  }

  void learn() override {
    if (!rollout_.full()) return;
    rollout_.write(decisions());
    estimateTargets();
    const int worlds = settings().worlds;
    std::vector<int64_t> starts;
    for (int round = 0; round < own_.rollout; round += own_.sequence) {
      for (int world = 0; world < worlds; ++world) starts.push_back(int64_t{round} * worlds + world);
    }
    const size_t inBatch = std::clamp<size_t>(settings().batch / own_.sequence, 1, starts.size());
    for (int epoch = 0; epoch < own_.epochs; ++epoch) {
      random().shuffle(starts);
      for (size_t first = 0; first + inBatch <= starts.size(); first += inBatch)
        update(std::span(starts).subspan(first, inBatch));
    }
    rollout_.clear();
  }

  bool hasLearned() const override { return steps() > rollout_.samples(); }
  void forgetExperience() override { rollout_.clear(); }

  void persist(const StateIo& io) override {
    Learner::persist(io);
    actor_.persist(io.scope("actor"));
    critic_.persist(io.scope("critic"));
    if (cell_) cell_->persist(io.scope("cell"));
    distribution_->persist(io.scope("distribution"));
    rollout_.persist(io.scope("rollout"));
    rewardScaler_.persist(io.scope("reward_scaler"));
  }

 private:
  std::vector<LayerSpec> withMemory(int outputs) const {
    std::vector<LayerSpec> layers = settings().layers(outputs);
    layers[0].joined = own_.memory;
    return layers;
  }

  TrainedNetwork makeNetwork(const std::vector<LayerSpec>& layers, float outputScale) {
    return {Network({shape().inputs, layers}, {shape().owners, 1}, random(), hardware(), outputScale),
            settings().maxGradientNorm, TrainedNetwork::Target::Without};
  }

  Acting acting() const override {
    return {distribution_->head(), actor_.spec(), actor_.values(), cell_ ? &cell_->spec() : nullptr,
            cell_ ? cell_->values() : std::span<float>()};
  }

  std::optional<Valuing> valuing() const override {
    return Valuing{critic_.spec(), critic_.values(), own_.scalesRewards ? 1 / rewardScaler_.factor() : 1};
  }

  void explore(std::span<const float> scores, Random& noise, std::span<float> action) override {
    const int group = static_cast<int>(logProbabilities_.size()) % shape().groups;
    logProbabilities_.push_back(distribution_->draw(group, scores, noise, action));
  }

  Rollout::Decisions decisions() const {
    return {inputs(), memoryBefore(), memory(), unitActions(), logProbabilities_};
  }

  void store(const StepBatch& step) override {
    rollout_.write(decisions());
    logProbabilities_.clear();
    rollout_.finishRound(step, [&](size_t row, float* scaled) {
      scaler().scale(std::span(step.lastObservations).subspan(row * shape().inputs, shape().inputs), scaled);
    });
    rewardScaler_.observe(step);
  }

  /// The cell of `updateMemory`, in a form that autograd can follow.
  Tensor remember(const Tensor& seen, const Tensor& before) const {
    const std::vector<Tensor> gates = (*cell_)(seen, before).chunk(2, 2);
    return at::lerp(before, gates[1].tanh(), gates[0].sigmoid());
  }

  /// The values of the observations at which episodes were cut short, in the order of `cutAt`.
  std::vector<float> valuesWhereCut() const {
    constexpr int64_t kRows = 16;  // always the same number, since every new one would need its own kernels
    const at::NoGradGuard noGradient;
    std::vector<float> values;
    for (int64_t first = 0; first < std::ssize(rollout_.cutAt); first += kRows) {
      const auto cuts =
          std::span(rollout_.cutAt).subspan(first).first(std::min(kRows, std::ssize(rollout_.cutAt) - first));
      const Tensor seen = at::zeros({shape().groups, kRows, shape().inputs});
      const Tensor before = at::zeros({shape().groups, kRows, own_.memory});
      for (int64_t i = 0; i < std::ssize(cuts); ++i) {
        const int64_t group = cuts[i] / rollout_.samples();
        std::copy_n(&rollout_.cutInputs[(first + i) * shape().inputs], shape().inputs,
                    &floatsOf(seen)[(group * kRows + i) * shape().inputs]);
        if (cell_) before[group][i].copy_(rollout_.memoryAfter[group][cuts[i] % rollout_.samples()]);
      }
      const Tensor all = critic_(seen, cell_ ? remember(seen, before) : Tensor());
      for (int64_t i = 0; i < std::ssize(cuts); ++i)
        values.push_back(floatsOf(all)[cuts[i] / rollout_.samples() * kRows + i]);
    }
    return values;
  }

  void estimateTargets() {
    const int64_t samples = rollout_.samples();
    const Tensor all = critic_.frozen(rollout_.inputs, cell_ ? rollout_.memoryAfter : Tensor());
    const Tensor values = all.narrow(1, 0, samples).contiguous();
    const Tensor next = all.narrow(1, settings().worlds, samples).clone(at::MemoryFormat::Contiguous);
    const std::vector<float> cutValues = valuesWhereCut();
    for (size_t i = 0; i < cutValues.size(); ++i) floatsOf(next)[rollout_.cutAt[i]] = cutValues[i];
    const float factor = own_.scalesRewards ? rewardScaler_.factor() : 1;
    for (float& reward : rollout_.rewards) reward *= factor;

    advantages_ = at::empty_like(values);
    present_ = at::empty_like(values);
    std::ranges::transform(rollout_.status, floatsOf(present_).begin(),
                           [](Status status) { return status == Status::Absent ? 0.0F : 1.0F; });
    for (int group = 0; group < shape().groups; ++group) {
      const auto own = [&](auto&& array) { return std::span(array).subspan(group * samples, samples); };
      estimateAdvantages({size_t(settings().worlds), own(rollout_.rewards), own(floatsOf(values)),
                          own(floatsOf(next)), own(rollout_.status)},
                         static_cast<float>(settings().discount), static_cast<float>(own_.lambda),
                         own(floatsOf(advantages_)));
    }
    returns_ = advantages_ + values;
    const Tensor count = present_.sum().clamp_min(1);
    const Tensor centred = (advantages_ - advantages_.sum() / count) * present_;
    advantages_ = centred / ((centred.square().sum() / count).sqrt() + 1e-8);
  }

  /// Runs the memory along each sequence from the state that it had then. Samples are in the order [round,
  /// sequence].
  Tensor recall(const Tensor& seen, std::span<const int64_t> starts, std::span<const int64_t> samples) const {
    const std::vector<Tensor> rounds = seen.chunk(own_.sequence, 1);
    const std::vector<Tensor> continues = pickRows(rollout_.continues, samples).chunk(own_.sequence, 1);
    std::vector<Tensor> states;
    for (Tensor state = pickRows(rollout_.memoryBefore, starts); states.size() < rounds.size();
         state = states.back() * continues[states.size() - 1]) {
      states.push_back(remember(rounds[states.size()], state));
    }
    return at::cat(states, 1);
  }

  void update(std::span<const int64_t> starts) {
    std::vector<int64_t> samples;
    for (int round = 0; round < own_.sequence; ++round) {
      for (const int64_t start : starts) samples.push_back(start + int64_t{round} * settings().worlds);
    }
    const auto picked = [&](const Tensor& tensor) { return pickRows(tensor, samples); };
    const Tensor seen = picked(rollout_.inputs);
    const Tensor recalled = cell_ ? recall(seen, starts, samples) : Tensor();
    const Tensor present = picked(present_);
    const Tensor weights = present / present.sum().clamp_min(1);
    const auto [logProbability, entropies] =
        distribution_->measure(actor_(seen, recalled), picked(rollout_.actions));

    // Eq. 7.
    const Tensor ratio = (logProbability - picked(rollout_.logProbabilities)).clamp_max(10).exp();
    const Tensor advantage = picked(advantages_);
    const Tensor policyLoss =
        -(at::minimum(ratio * advantage, ratio.clamp(1 - own_.clip, 1 + own_.clip) * advantage) * weights).sum();
    const Tensor valueLoss =
        (at::mse_loss(critic_(seen, recalled), picked(returns_), at::Reduction::None) * weights).sum();
    const Tensor entropy = (entropies * weights).sum();
    report(policyLoss_, policyLoss.item<float>());
    report(valueLoss_, valueLoss.item<float>());
    report(exploration_, entropy.item<float>());

    // Eq. 9.
    const Tensor loss = at::sub(at::add(policyLoss, valueLoss, 0.5), entropy, own_.entropyWeight.at(steps()));
    std::vector<TrainedNetwork*> networks{&actor_, &critic_};
    if (cell_) networks.push_back(&*cell_);
    const Tensor rest = descendTogether(networks, loss, learningRate(), distribution_->parameters());
    distribution_->step(rest, learningRate());
  }

  PpoSettings own_;
  std::unique_ptr<ActionDistribution> distribution_;
  TrainedNetwork actor_;
  TrainedNetwork critic_;
  std::optional<TrainedNetwork> cell_;
  Rollout rollout_;
  RewardScaler rewardScaler_;
  std::vector<float> logProbabilities_;  // of the round under way
  Tensor advantages_;
  Tensor returns_;
  Tensor present_;
  int policyLoss_ = addMetric("loss/policy");
  int valueLoss_ = addMetric("loss/value");
  int exploration_ = addMetric("exploration");
};

}  // namespace

std::unique_ptr<Learner> makeLearner(LearnerContext context, const PpoSettings& own) {
  return std::make_unique<Ppo>(std::move(context), own);
}

}  // namespace pilotage
