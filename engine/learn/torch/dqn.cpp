#include "learn/algorithm.h"
#include "learn/torch/off_policy.h"

namespace pilotage {
namespace {

struct DqnSettings {
  bool doubled = true;
  bool dueling = true;
  Schedule epsilon;
};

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

  void explore(std::span<const float> outputs, std::span<float> action) override {
    const double epsilon = actsAtRandom() ? 1 : startedFromPolicy() ? own_.epsilon.end : own_.epsilon.at(steps());
    report(exploration_, epsilon);
    if (random().chance(epsilon)) {
      action[0] = static_cast<float>(random().below(static_cast<int>(spaces().actions.size())));
    } else {
      greedyAction(acting().head, outputs, action);
    }
  }

  /// Double DQN (van Hasselt et al., 2016, eq. 4) lets the online network choose the action that the target values.
  void valueNextStates(const Batch& batch) {
    const Tensor ofTarget = q_.target().frozen(batch.next);
    head_.best(floatsOf(own_.doubled ? q_.frozen(batch.next) : ofTarget), nextValues());
    head_.valuesOf(floatsOf(ofTarget), nextValues(), nextValues());
  }

  void update(const Batch& batch) override {
    valueNextStates(batch);
    const Tensor outputs = q_(batch.observations);
    const Tensor gradient = at::empty(outputs.sizes());
    taken_.resize(nextValues().size());
    head_.valuesOf(floatsOf(outputs), floatsOf(batch.actions), taken_);
    report(loss_, valueLoss(taken_, taken_));
    head_.spread(taken_, floatsOf(batch.actions), floatsOf(gradient));
    q_.descend({outputs}, {gradient}, learningRate(), settings().replay.targetRate);
  }

  DqnSettings own_;
  QHead head_;
  TrainedNetwork q_;
  std::vector<float> taken_;  // the values of the batch's actions, then their gradient
  int loss_ = addMetric("loss/q");
  int exploration_ = addMetric("exploration");
};

}  // namespace

LearnerFactory readDqn(Section& section) {
  const DqnSettings own{
      section.flag("double", true,
                   "The online network picks the next action and the target values it; false is plain DQN."),
      section.flag("dueling", true, "Splits Q into the state's value and each action's advantage."),
      {section.number("epsilon_start", 1, {0, 1}, "", "Chance of a random action at first."),
       section.number("epsilon_end", 0.02, {0, 1}, "", "Chance of a random action in the end."),
       section.integer("epsilon_steps", 100'000, {1, 1e12}, "Steps over which the chance falls.")}};
  return {[own](LearnerContext context) { return std::make_unique<Dqn>(std::move(context), own); }};
}

}  // namespace pilotage
