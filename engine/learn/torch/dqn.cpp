#include "learn/make_learner.h"
#include "learn/torch/off_policy.h"

namespace pilotage {
namespace {

class Dqn : public OffPolicyLearner {
 public:
  Dqn(LearnerContext context, const DqnSettings& own)
      : OffPolicyLearner(std::move(context)),
        own_(own),
        head_{static_cast<int>(spaces().actions.size()), own.dueling},
        q_(makeNetwork({shape().inputs, settings().layers(head_.outputs())}, 1, TrainedNetwork::Target::With)) {}

  void startFrom(const Policy& policy) override {
    OffPolicyLearner::startFrom(policy);
    q_.copyToTarget();
  }

  void persist(const StateIo& io) override {
    OffPolicyLearner::persist(io);
    q_.persist(io.scope("q"));
  }

 private:
  Acting acting() const override {
    return {own_.dueling ? Head::DuelingScores : Head::Scores, q_.spec(), q_.values()};
  }

  void explore(std::span<const float> outputs, Random& noise, std::span<float> action) override {
    const double epsilon = actsAtRandom() ? 1 : startedFromPolicy() ? own_.epsilon.end : own_.epsilon.at(steps());
    report(exploration_, epsilon);
    if (noise.chance(epsilon)) {
      action[0] = static_cast<float>(noise.below(static_cast<int>(spaces().actions.size())));
    } else {
      greedyAction(acting().head, outputs, action);
    }
  }

  /// Double DQN (van Hasselt et al., 2016, eq. 4) lets the online network choose the action that the target values.
  Floats valueNextStates(const Batch& batch) {
    const Tensor ofTarget = q_.target().frozen(batch.next);
    head_.best(floatsOf(own_.doubled ? q_.frozen(batch.next) : ofTarget), nextActions_);
    head_.valuesOf(floatsOf(ofTarget), nextActions_, nextValues_);
    return nextValues_;
  }

  void update(const Batch& batch) override {
    const Floats targets = targetsFrom(valueNextStates(batch));
    const Tensor outputs = q_(batch.observations);
    head_.valuesOf(floatsOf(outputs), floatsOf(batch.actions), values_);
    report(loss_, temporalDifferenceLoss(values_, targets, valueGradient_));

    const Tensor outputGradient = at::empty(outputs.sizes());
    head_.spread(valueGradient_, floatsOf(batch.actions), floatsOf(outputGradient));
    q_.descend({outputs}, {outputGradient}, learningRate(), settings().replay.targetRate);
  }

  DqnSettings own_;
  QHead head_;
  TrainedNetwork q_;
  // By sample.
  std::vector<float> nextActions_ = std::vector<float>(samples());
  std::vector<float> nextValues_ = std::vector<float>(samples());
  std::vector<float> values_ = std::vector<float>(samples());  // of the actions that were taken
  std::vector<float> valueGradient_ = std::vector<float>(samples());
  int loss_ = addMetric("loss/q");
  int exploration_ = addMetric("exploration");
};

}  // namespace

std::unique_ptr<Learner> makeLearner(LearnerContext context, const DqnSettings& own) {
  return std::make_unique<Dqn>(std::move(context), own);
}

}  // namespace pilotage
