#include "learn/make_learner.h"
#include "learn/torch/off_policy.h"
#include "learn/torch/squashed_gaussian.h"

namespace pilotage {
namespace {

using Target = TrainedNetwork::Target;

// Keeps the actor's outputs where tanh still has a slope.
constexpr float kSaturationPenalty = 1e-3F;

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
    actor_.copyToTarget();
    critics_.copyToTarget();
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
    critics_.copyToTarget();
  }

  Acting acting() const override { return {Head::Squashed, actor_.spec(), actor_.values()}; }

  std::optional<Valuing> valuing() const override { return Valuing{critics_.spec(), critics_.values()}; }

  void explore(std::span<const float> outputs, Random& noise, std::span<float> action) override {
    const double deviation = own_.noise.at(steps());
    report(exploration_, deviation);
    for (size_t i = 0; i < action.size(); ++i) {
      const double chosen =
          actsAtRandom() ? noise.uniform(-1, 1) : std::tanh(outputs[i]) + deviation * noise.normal();
      action[i] = static_cast<float>(std::clamp(chosen, -1.0, 1.0));
    }
  }

  /// A vehicle's observation, then each teammate's observation and action, starting with the next in line. Those
  /// of a teammate that has finished are zero.
  Tensor criticInput(const Tensor& observations, const Tensor& actions, const Tensor& present) const {
    if (teammates_ == 0) return observations;
    const size_t batch = settings().batch;
    const size_t inputs = shape().inputs;
    const size_t controls = shape().actions;
    Tensor all = at::empty({shape().groups, settings().batch, critics_.spec().inputs()});
    const Floats seen = floatsOf(observations);
    const Floats done = floatsOf(actions);
    const Floats there = floatsOf(present);
    workers().run(shape().groups, [&](int group) {
      float* out = &floatsOf(all)[group * batch * critics_.spec().inputs()];
      for (size_t sample = 0; sample < batch; ++sample) {
        out = std::copy_n(&seen[(group * batch + sample) * inputs], inputs, out);
        for (int next = 1; next <= teammates_; ++next) {
          const size_t row = (group + next) % shape().groups * batch + sample;
          out = there[row] == 0
                    ? std::fill_n(out, inputs + controls, 0.0F)
                    : std::copy_n(&done[row * controls], controls, std::copy_n(&seen[row * inputs], inputs, out));
        }
      }
    });
    return all;
  }

  Floats valueNextStates(const Batch& batch) {
    const Tensor actions = squash(actor_.target().frozen(batch.next));
    if (own_.targetNoise > 0)
      actions.add_(normalNoise(shape().actions).clamp_(-2.5, 2.5), own_.targetNoise).clamp_(-1, 1);
    const Tensor values = critics_.target().frozen(criticInput(batch.next, actions, batch.nextPresent), actions);
    softValues(floatsOf(values), {}, 0, nextValues_);
    return nextValues_;
  }

  /// Lowe et al., eq. 5: each vehicle improves its own action, with the others' as they were stored.
  void improveActor(const Batch& batch, const Tensor& seen) {
    const Tensor outputs = actor_(batch.observations);
    const Tensor values = critics_.frozen(seen, squash(outputs));
    const Tensor toOutputs = at::empty(outputs.sizes());
    const Tensor toValues = at::empty(values.sizes());
    const auto [weights, raw, pull] = std::array{floatsOf(batch.weights), floatsOf(outputs), floatsOf(toOutputs)};
    for (size_t i = 0, row = 0; row < weights.size(); ++row) {
      for (int control = 0; control < shape().actions; ++control, ++i)
        pull[i] = 2 * kSaturationPenalty * weights[row] * raw[i];
    }
    raiseLowest(floatsOf(values), weights, floatsOf(toValues));
    report(actorLoss_, weightedSum(floatsOf(values), floatsOf(toValues)) + weightedSum(raw, pull) / 2);
    actor_.descend({values, outputs}, {toValues, toOutputs}, learningRate(), settings().replay.targetRate);
  }

  void update(const Batch& batch) override {
    const Tensor seen = criticInput(batch.observations, batch.actions, batch.present);
    const Floats targets = targetsFrom(valueNextStates(batch));
    report(criticLoss_, fitCritics(critics_, seen, targets));
    if (updates() % own_.actorEvery == 0) improveActor(batch, seen);
  }

  DdpgSettings own_;
  int teammates_;  // that the critic sees
  TrainedNetwork actor_;
  TrainedNetwork critics_;
  std::vector<float> nextValues_ = std::vector<float>(samples());
  int criticLoss_ = addMetric("loss/critic");
  int actorLoss_ = addMetric("loss/actor");
  int exploration_ = addMetric("exploration");
};

}  // namespace

std::unique_ptr<Learner> makeLearner(LearnerContext context, const DdpgSettings& own) {
  return std::make_unique<Ddpg>(std::move(context), own);
}

}  // namespace pilotage
