#include "learn/torch/dqn.h"

#include "learn/algorithm.h"
#include "learn/torch/off_policy.h"

namespace pilotage {
namespace {

struct DqnSettings {
  bool doubled = true;
  bool dueling = true;
  Schedule epsilon;
};

/// The linear map from a network's outputs to Q-values, as [action, output]. With a dueling head it is
/// Q = V + A - mean(A) (Wang et al., 2016, eq. 9).
Tensor headMatrix(int64_t actions, bool dueling) {
  const Tensor identity = at::eye(actions);
  return dueling ? at::cat({at::ones({actions, 1}), identity - 1.0 / static_cast<double>(actions)}, 1) : identity;
}

class Dqn : public OffPolicyLearner {
 public:
  Dqn(LearnerContext context, const DqnSettings& own)
      : OffPolicyLearner(std::move(context)),
        own_(own),
        head_(headMatrix(std::ssize(spaces().actions), own.dueling)),
        q_(makeNetwork({shape().inputs, settings().layers(static_cast<int>(head_.size(1)))}, 1,
                       TrainedNetwork::Target::With)) {}

  void startFrom(const Policy& policy) override {
    OffPolicyLearner::startFrom(policy);
    q_.updateTarget(1);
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

  Tensor values(const Network& network, const Tensor& observations) const {
    return at::linear(network.frozen(observations), head_);
  }

  void update(const Batch& batch) override {
    const Tensor targetValues = values(q_.target(), batch.next);
    const Tensor target = dqnTarget(batch.returns, batch.discounts,
                                    own_.doubled ? values(q_, batch.next) : targetValues, targetValues);
    const Tensor taken = at::embedding(head_, batch.actions.squeeze(2).to(at::kLong));
    const Tensor value = (q_(batch.observations) * taken).sum(2, true);
    report(loss_, q_.descend(valueLoss(value, target), learningRate()));
    q_.updateTarget(settings().replay.targetRate);
  }

  DqnSettings own_;
  Tensor head_;
  TrainedNetwork q_;
  int loss_ = addMetric("loss/q");
  int exploration_ = addMetric("exploration");
};

}  // namespace

Tensor dqnTarget(const Tensor& returns, const Tensor& discounts, const Tensor& chooserValues,
                 const Tensor& targetValues) {
  return at::addcmul(returns, discounts, targetValues.gather(-1, std::get<1>(chooserValues.max(-1, true))));
}

LearnerFactory readDqn(Section& section) {
  const DqnSettings own{
      section.flag("double", true,
                   "The online network picks the next action and the target values it; false is plain DQN."),
      section.flag("dueling", true, "Splits Q into the state's value and each action's advantage."),
      {section.number("epsilon_start", 1, {0, 1}, "", "Chance of a random action at first."),
       section.number("epsilon_end", 0.02, {0, 1}, "", "Chance of a random action in the end."),
       section.integer("epsilon_steps", 100'000, {1, 1e12}, "Steps over which the chance falls.")}};
  return [own](LearnerContext context) { return std::make_unique<Dqn>(std::move(context), own); };
}

}  // namespace pilotage
