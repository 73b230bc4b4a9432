#include <numeric>

#include "learn/make_learner.h"
#include "learn/torch/off_policy.h"
#include "learn/torch/squashed_gaussian.h"

namespace pilotage {
namespace {

using Target = TrainedNetwork::Target;

/// Soft actor-critic. Equations are those of Haarnoja et al., "Soft Actor-Critic Algorithms and Applications"
/// (2018); the value network is that of their earlier "Soft Actor-Critic" (2018).
class Sac : public OffPolicyLearner {
 public:
  Sac(LearnerContext context, const SacSettings& own)
      : OffPolicyLearner(std::move(context)),
        own_(own),
        actor_(makeNetwork({shape().inputs, settings().layers(2 * shape().actions)}, 1, Target::Without)),
        critics_(makeNetwork(own.critic.spec(settings(), shape().inputs, shape().actions), 2,
                             own.valueNetwork ? Target::Without : Target::With)),
        logWeight_{static_cast<float>(std::log(own.entropyWeight))},
        weightAdam_(logWeight_, 0) {
    if (!own.valueNetwork) return;
    value_.emplace(makeNetwork({shape().inputs, settings().layers(1)}, 1, Target::With));
    valueLoss_ = addMetric("loss/value");
  }

  void startFrom(const Policy& policy) override {
    OffPolicyLearner::startFrom(policy);
    if (!value_) critics_.copyToTarget();
  }

  void persist(const StateIo& io) override {
    OffPolicyLearner::persist(io);
    actor_.persist(io.scope("actor"));
    critics_.persist(io.scope("critics"));
    weightAdam_.persist(io.scope("log_entropy_weight"));
    if (value_) value_->persist(io.scope("value"));
  }

 private:
  Acting acting() const override { return {Head::Squashed, actor_.spec(), actor_.values()}; }

  std::optional<Valuing> valuing() const override { return Valuing{critics_.spec(), critics_.values()}; }

  void explore(std::span<const float> outputs, Random& noise, std::span<float> action) override {
    for (size_t i = 0; i < action.size(); ++i) {
      const float deviation =
          std::exp(std::clamp(outputs[action.size() + i], kLeastLogDeviation, kMostLogDeviation));
      action[i] = actsAtRandom() ? static_cast<float>(noise.uniform(-1, 1))
                                 : std::tanh(outputs[i] + deviation * noise.normal());
      report(exploration_, deviation);
    }
  }

  float entropyWeight() const { return std::exp(logWeight_[0]); }

  SquashedSample sampleActions(const Tensor& outputs) {
    return squashedGaussian(outputs, normalNoise(shape().actions));
  }

  /// For eq. 5.
  Floats valueNextStates(const Batch& batch) {
    if (value_) {
      softValues(floatsOf(value_->target().frozen(batch.next)), {}, 0, nextValues_);
    } else {
      const SquashedSample sample = sampleActions(actor_.frozen(batch.next));
      const Tensor values = critics_.target().frozen(batch.next, sample.action);
      softValues(floatsOf(values), floatsOf(sample.logProbability), entropyWeight(), nextValues_);
    }
    return nextValues_;
  }

  /// Eq. 7. It leaves the batch's soft values in `soft_`, and returns their mean log probability.
  double improveActor(const Batch& batch) {
    const SquashedSample sample = sampleActions(actor_(batch.observations));
    const Tensor values = critics_.frozen(batch.observations, sample.action);
    const Floats weights = floatsOf(batch.weights);
    soft_.resize(weights.size());
    softValues(floatsOf(values), floatsOf(sample.logProbability), entropyWeight(), soft_);
    report(actorLoss_, -weightedSum(soft_, weights));
    const Tensor toValues = at::empty(values.sizes());
    const Tensor toDensity = at::empty(batch.weights.sizes());
    raiseLowest(floatsOf(values), weights, floatsOf(toValues));
    std::ranges::transform(weights, floatsOf(toDensity).begin(),
                           [factor = entropyWeight()](float weight) { return factor * weight; });
    actor_.descend({values, sample.logProbability}, {toValues, toDensity}, learningRate());
    return weightedSum(floatsOf(sample.logProbability), weights);
  }

  void fitValueNetwork(const Batch& batch) {
    const Tensor values = (*value_)(batch.observations);
    const Tensor gradient = at::empty(values.sizes());
    report(valueLoss_, squaredError(floatsOf(values), soft_, floatsOf(batch.weights), floatsOf(gradient)));
    value_->descend({values}, {gradient}, learningRate(),
                    1 - std::pow(1 - settings().replay.targetRate, own_.actorEvery));
  }

  /// Eq. 18, as a step on the weight's logarithm.
  void updateEntropyWeight(const Batch& batch, double logProbability) {
    const Floats weights = floatsOf(batch.weights);
    const auto surplus = static_cast<float>(-logProbability - own_.targetEntropy * shape().actions *
                                                                  std::reduce(weights.begin(), weights.end()));
    weightAdam_.step({&surplus, 1}, learningRate());
  }

  void update(const Batch& batch) override {
    const Floats targets = targetsFrom(valueNextStates(batch));
    report(criticLoss_, fitCritics(critics_, batch.observations, targets));
    if (updates() % own_.actorEvery != 0) return;
    const double logProbability = improveActor(batch);
    if (value_) fitValueNetwork(batch);
    if (own_.learnsEntropyWeight) updateEntropyWeight(batch, logProbability);
    report(entropyWeight_, entropyWeight());
  }

  SacSettings own_;
  TrainedNetwork actor_;
  TrainedNetwork critics_;
  std::optional<TrainedNetwork> value_;
  std::vector<float> logWeight_;
  Adam weightAdam_;
  std::vector<float> soft_;
  std::vector<float> nextValues_ = std::vector<float>(samples());
  int criticLoss_ = addMetric("loss/critic");
  int actorLoss_ = addMetric("loss/actor");
  int exploration_ = addMetric("exploration");
  int entropyWeight_ = addMetric("entropy_weight");
  int valueLoss_ = 0;
};

}  // namespace

std::unique_ptr<Learner> makeLearner(LearnerContext context, const SacSettings& own) {
  return std::make_unique<Sac>(std::move(context), own);
}

}  // namespace pilotage
