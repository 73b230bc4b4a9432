#include <fmt/format.h>
#include "learn/advantage.h"
#include "learn/torch/action_distribution.h"
#include "support/suite.h"
#include "toy_tasks.h"

namespace pilotage {

class PpoTest : public QObject {
  Q_OBJECT

  /// A cue shows on the first step alone, and the sixth step pays 1 for naming it.
  static ToyTask recall() {
    return {{1, 1, {{"cue"}, {"asked"}}, {{"answer"}}, {{"no", {0}}, {"yes", {1}}}},
            6,
            [](Random& random) {
              return ToyTask::State{random.chance(0.5) ? 1.0F : 0.0F, 0};
            },
            [](ToyTask::State& s, std::span<const float> answer) {
              const bool asked = ++s[1] == 6;
              return ToyTask::Result{asked && answer[0] == s[0] ? 1.0F : 0.0F, asked};
            },
            [](const ToyTask::State& s) {
              return ToyTask::State{s[1] == 0 ? 2 * s[0] - 1 : 0, s[1] == 5 ? 1.0F : 0.0F};
            }};
  }

 private Q_SLOTS:
  void advantagesMatchThoseWorkedByHand() {
    using enum Status;
    const std::vector<float> rewards{1, 2, 3, 4, 5};
    const std::vector<float> values{10, 20, 30, 40, 50};
    const std::vector<float> next{20, 8, 40, 99, 60};
    const std::vector status{Running, Truncated, Running, Terminated, Running};
    std::vector<float> advantages(5);
    estimateAdvantages({1, rewards, values, next, status}, 0.5F, 0.5F, advantages);
    // The errors are 1, -14, -7, -36 and -15, and each takes a quarter of the next within an episode.
    QCOMPARE(advantages, (std::vector<float>{1 - 14 / 4.0F, -14, -7 - 36 / 4.0F, -36, -15}));
  }

  void theSoftmaxMatchesPlainLibTorch() {
    Random random(13);
    const Spaces spaces{1, 1, {{"value"}}, {{"push"}}, std::vector<NamedAction>(5)};
    const Tensor scores = at::empty({2, 30, 5});
    const Tensor actions = at::empty({2, 30, 1});
    random.fillNormal(floatsOf(scores));
    for (float& action : floatsOf(actions)) action = static_cast<float>(random.below(5));
    scores.requires_grad_();
    const auto fused = ActionDistribution::make(spaces, {spaces, TeamControl::Shared}, 1)->measure(scores, actions);
    const Tensor logs = scores.log_softmax(2);
    const auto lossOf = [](const Tensor& chosen, const Tensor& entropy) {
      return (chosen.square() + 3 * entropy.square()).sum();
    };
    const Tensor actual = lossOf(fused.logProbability, fused.entropy);
    const Tensor expected = lossOf(logs.gather(2, actions.to(at::kLong)), -(logs.exp() * logs).sum(2, true));
    QVERIFY(at::allclose(actual, expected, 1e-5));
    QVERIFY(at::allclose(torch::autograd::grad({actual}, {scores})[0],
                         torch::autograd::grad({expected}, {scores})[0], 1e-4, 1e-5));
  }

  void solvesCartPole() {
    ToyTrainer trainer(cartPole(), "{algorithm: ppo, worlds: 16, hidden: [64, 64], activation: tanh}");
    trainer.trainUntil(500, 20'000, 300'000);
    QVERIFY(trainer.meanReturn(100, 2) >= 475);
  }

  void solvesPendulum() {
    ToyTrainer trainer(pendulum(),
                       "{algorithm: ppo, worlds: 16, hidden: [64, 64], discount: 0.95, ppo: {rollout: 128, epochs: "
                       "8, entropy_weight: 0}}");
    trainer.trainUntil(-170, 30'000, 600'000);
    QVERIFY(trainer.meanReturn(100, 2) > -200);
  }

  void onlyTheRecurrentPolicyRecalls() {
    const auto score = [](int memory) {
      ToyTrainer trainer(recall(), fmt::format("{{algorithm: ppo, worlds: 16, hidden: [32], learning_rate: 0.003, "
                                               "ppo: {{rollout: 32, memory: {}}}}}",
                                               memory));
      trainer.train(40'000);
      return trainer.meanReturn(400, 2);
    };
    QCOMPARE(score(16), 1.0);
    VERIFY_NEAR(score(0), 0.5, 0.08);
  }

  void curiosityFallsOnWhatIsSeenOften() {
    const Spaces spaces{1, 1, {{"place", 4}}, {{"push"}}, {{"back", {0}}, {"on", {1}}}};
    Random random(14);
    Workers workers(1);
    const auto curiosity = Curiosity::make(spaces, {1, 64, 8, 64, 0.001}, random, {&workers});
    const auto meanReward = [&](int axis) {
      std::vector<float> before(256);
      std::vector<float> after(256);
      std::vector<float> actions(64);
      std::vector<float> rewards(64);
      for (int row = 0; row < 64; ++row) {
        actions[row] = static_cast<float>(random.below(2));
        before[4 * row + axis] = static_cast<float>(random.uniform(-1, 1));
        after[4 * row + axis] = before[4 * row + axis] + actions[row] - 0.5F;
      }
      curiosity->reward({before, actions, after, std::vector<Status>(64)}, rewards);
      return std::accumulate(rewards.begin(), rewards.end(), 0.0) / 64;
    };
    double peak = 0;
    std::optional<Curiosity::Losses> losses;
    for (int round = 0; round < 1500; ++round) {
      peak = std::max(peak, meanReward(0));
      losses = curiosity->learn();
    }
    const double familiar = meanReward(0);
    QVERIFY(familiar < peak / 20 && familiar < meanReward(2) / 20);
    QVERIFY(losses->inverse < 0.05);
  }
};

PILOTAGE_SUITE(PpoTest)

}  // namespace pilotage

#include "ppo_test.moc"
