#include <fmt/format.h>

#include "learn/losses.h"
#include "support/suite.h"
#include "toy_tasks.h"

namespace pilotage {

class DqnTest : public QObject {
  Q_OBJECT

  /// What plain DQN learns that a reward of 1 a step is worth, when every episode ends after 5 steps.
  static double valueOfEndlessReward(bool terminates, int nStep) {
    const ToyTask task{{1, 1, {{"nothing"}}, {{"push"}}, {{"only", {0}}}},
                       5,
                       [](Random&) { return ToyTask::State{0}; },
                       [=](ToyTask::State& age, auto) {
                         return ToyTask::Result{1, ++age[0] == 5 && terminates};
                       },
                       [](const ToyTask::State&) { return ToyTask::State{0.5F}; }};
    ToyTrainer trainer(
        task,
        fmt::format("{{discount: 0.9, worlds: 4, hidden: [16], batch: 64, learning_rate: 0.01, decay_steps: 8000, "
                    "dqn: {{dueling: false}}, replay: {{n_step: {}, warmup_steps: 50, steps_per_update: 4, "
                    "target_rate: 0.2}}}}",
                    nStep));
    trainer.train(8000);
    const auto policy = trainer.learner().snapshot();
    float value = 0;
    TeamNetwork{policy->network, policy->shape(), policy->parameters.data()}.run(std::vector{0.5F}, nullptr,
                                                                                 &value);
    return value;
  }

 private Q_SLOTS:
  void targetsMatchThoseWorkedByHand() {
    const QHead head{2, false};
    const std::vector<float> online{5, 1, 0, 2};
    const std::vector<float> target{10, 20, 8, 4};
    const auto nextValues = [&](const std::vector<float>& chooser) {
      std::vector<float> values(2);
      head.best(chooser, values);
      head.valuesOf(target, values, values);
      return values;
    };
    QCOMPARE(nextValues(online), (std::vector<float>{10, 4}));  // Double DQN
    QCOMPARE(nextValues(target), (std::vector<float>{20, 8}));
  }

  void aTimeLimitDoesNotCutTheValue() {
    VERIFY_NEAR(valueOfEndlessReward(false, 1), 1 / (1 - 0.9), 0.1);
    VERIFY_NEAR(valueOfEndlessReward(false, 3), 1 / (1 - 0.9), 0.1);
    QVERIFY(valueOfEndlessReward(true, 1) < 6);
  }

  void solvesCartPole() {
    ToyTrainer trainer(cartPole(),
                       "{worlds: 8, hidden: [64, 64], batch: 128, decay_steps: 60000, dqn: {epsilon_steps: 10000},"
                       " replay: {n_step: 5, warmup_steps: 1000, steps_per_update: 4}}");
    trainer.trainUntil(500, 4000, 200'000);
    QVERIFY(trainer.meanReturn(100, 2) >= 475);
  }
};

PILOTAGE_SUITE(DqnTest)

}  // namespace pilotage

#include "dqn_test.moc"
