#include "learn/algorithm.h"
#include "learn/torch/critic.h"
#include "learn/torch/off_policy.h"

namespace pilotage {
namespace {

using Target = TrainedNetwork::Target;

// Keeps the actor's outputs where tanh still has a slope.
constexpr double kSaturationPenalty = 1e-3;

struct DdpgSettings {
  bool centralCritic = false;
  Schedule noise;
  bool twinCritics = false;
  int actorEvery = 1;
  double targetNoise = 0;
  CriticSettings critic;
};

/// DDPG (Lillicrap et al., 2016), with the changes of TD3 (Fujimoto et al., 2018) as settings. With a central
/// critic it is MADDPG (Lowe et al., 2017).
class Ddpg : public OffPolicyLearner {
 public:
  Ddpg(LearnerContext context, const DdpgSettings& own)
      : OffPolicyLearner(std::move(context)),
        own_(own),
        teammates_(own.centralCritic ? shape().groups - 1 : 0),
        actor_(makeNetwork({shape().inputs, settings().layers(shape().actions)}, 1, Target::With, 0.1F)),
        critics_(makeNetwork(
            own.critic.spec(settings(), shape().inputs + teammates_ * (shape().inputs + shape().actions),
                            shape().actions),
            own.twinCritics ? 2 : 1, Target::With)) {
    ignoreTeammatesAtFirst();
  }

  void startFrom(const Policy& policy) override {
    OffPolicyLearner::startFrom(policy);
    actor_.updateTarget(1);
    critics_.updateTarget(1);
  }

  void persist(const StateIo& io) override {
    OffPolicyLearner::persist(io);
    actor_.persist(io.scope("actor"));
    critics_.persist(io.scope("critics"));
  }

 private:
  /// Random weights on so many inputs drown a vehicle's own, and the values diverge.
  void ignoreTeammatesAtFirst() {
    const LayerLayout& first = critics_.spec().layers()[0];
    for (size_t copy = 0; copy < critics_.values().size(); copy += critics_.spec().parameterCount()) {
      std::fill_n(&critics_.values()[copy + first.weights + size_t(shape().inputs) * first.width],
                  size_t(first.inputs - shape().inputs) * first.width, 0.0F);
    }
    critics_.updateTarget(1);
  }

  Acting acting() const override { return {Head::Squashed, actor_.spec(), actor_.values()}; }

  std::optional<Valuing> valuing() const override { return Valuing{critics_.spec(), critics_.values()}; }

  void explore(std::span<const float> outputs, std::span<float> action) override {
    const double noise = own_.noise.at(steps());
    report(exploration_, noise);
    for (size_t i = 0; i < action.size(); ++i) {
      const double chosen =
          actsAtRandom() ? random().uniform(-1, 1) : std::tanh(outputs[i]) + noise * random().normal();
      action[i] = static_cast<float>(std::clamp(chosen, -1.0, 1.0));
    }
  }

  /// A vehicle's observation, then each teammate's observation and action, starting with the next in line. Those
  /// of a teammate that has finished are zero.
  Tensor criticInput(const Tensor& observations, const Tensor& actions, const Tensor& present) const {
    if (teammates_ == 0) return observations;
    const Tensor each = at::cat({observations, actions}, 2).mul_(present);
    const Tensor twice = at::cat({each, each});
    std::vector<Tensor> parts{observations};
    for (int next = 1; next <= teammates_; ++next) parts.push_back(twice.narrow(0, next, shape().groups));
    return at::cat(parts, 2);
  }

  Tensor criticTarget(const Batch& batch) {
    Tensor actions = actor_.target().frozen(batch.next).tanh_();
    if (own_.targetNoise > 0)
      actions.add_(normalNoise(shape().actions).clamp_(-2.5, 2.5), own_.targetNoise).clamp_(-1, 1);
    const Tensor values = critics_.target().frozen(criticInput(batch.next, actions, batch.nextPresent), actions);
    return at::addcmul(batch.returns, batch.discounts, pessimistic(values));
  }

  /// Lowe et al., eq. 5: each vehicle improves its own action, with the others' as they were stored.
  Tensor actorLoss(const Batch& batch, const Tensor& seen) const {
    const Tensor outputs = actor_(batch.observations);
    const Tensor value = pessimistic(critics_.frozen(seen, outputs.tanh()));
    return (at::sub((outputs * outputs).sum(2, true) * kSaturationPenalty, value) * batch.weights).sum();
  }

  void update(const Batch& batch) override {
    const Tensor seen = criticInput(batch.observations, batch.actions, batch.present);
    report(criticLoss_,
           critics_.descend(valueLoss(critics_(seen, batch.actions), criticTarget(batch)), learningRate()));
    critics_.updateTarget(settings().replay.targetRate);
    if (updates() % own_.actorEvery != 0) return;
    report(actorLoss_, actor_.descend(actorLoss(batch, seen), learningRate()));
    actor_.updateTarget(settings().replay.targetRate);
  }

  DdpgSettings own_;
  int teammates_;  // that the critic sees
  TrainedNetwork actor_;
  TrainedNetwork critics_;
  int criticLoss_ = addMetric("loss/critic");
  int actorLoss_ = addMetric("loss/actor");
  int exploration_ = addMetric("exploration");
};

}  // namespace

LearnerFactory readDdpg(Section& section, bool centralCritic) {
  const DdpgSettings own{
      centralCritic,
      {section.number("noise_start", 0.3, {0, 10}, "",
                      "Deviation of the exploring noise at first, on controls scaled to ±1."),
       section.number("noise_end", 0.1, {0, 10}, "", "The same in the end."),
       section.integer("noise_steps", 200'000, {1, 1e12}, "Steps over which it changes.")},
      section.flag("twin_critics", false, "Trains two critics and trusts the lower value (TD3)."),
      section.count("actor_every", 1, {1, 100}, "Critic updates for each one of the actor (TD3 uses 2)."),
      section.number("target_noise", 0, {0, 10}, "", "Noise that smooths the target action (TD3 uses 0.2)."),
      CriticSettings::read(section, true)};
  return [own](LearnerContext context) { return std::make_unique<Ddpg>(std::move(context), own); };
}

}  // namespace pilotage
