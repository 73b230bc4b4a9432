#include <fmt/format.h>
#include "learn/torch/squashed_gaussian.h"
#include "support/suite.h"
#include "toy_tasks.h"

namespace pilotage {

class ActorCriticTest : public QObject {
  Q_OBJECT

  /// Each of two agents sees a private bit and should answer with it. Their shared reward also holds a large term
  /// that turns on both bits, which to a critic that sees one agent is only noise.
  static ToyTask privateBits() {
    return {{2, 1, {{"bit"}}, {{"answer"}}, {}},
            1,
            [](Random& random) {
              return ToyTask::State{random.chance(0.5) ? 1.0F : -1.0F, random.chance(0.5) ? 1.0F : -1.0F};
            },
            [](ToyTask::State& bits, std::span<const float> answers) {
              const float misses =
                  std::pow(answers[0] - bits[0] / 2, 2.0F) + std::pow(answers[1] - bits[1] / 2, 2.0F);
              return ToyTask::Result{5 * bits[0] * bits[1] - misses, true};
            }};
  }

  static double worstMiss(ToyTrainer& trainer) {
    Actor actor(trainer.learner().snapshot());
    std::vector<float> answers(4);
    actor.act(std::vector<float>{1, -1, -1, 1}, answers);
    return std::max({std::abs(answers[0] - 0.5), std::abs(answers[1] + 0.5), std::abs(answers[2] + 0.5),
                     std::abs(answers[3] - 0.5)});
  }

  /// The second agent finishes on each episode's first step. After that it shows `junk`, and is paid it.
  static std::vector<float> weightsWithJunk(const std::string& settings, bool discrete, float junk) {
    Spaces spaces{2, 1, {{"value", 2}}, {{"push"}}, {}};
    if (discrete) spaces.actions = {{"a", {0}}, {"b", {1}}};
    Workers workers(1);
    const std::string training =
        "{worlds: 1, hidden: [8], batch: 16, ppo: {rollout: 32}, replay: {n_step: 1, warmup_steps: 10, "
        "steps_per_update: 1}, " +
        settings + "}";
    const auto learner = makeLearner(readAlgorithm(training, spaces), spaces, 0, workers);
    Random random(11);
    StepBatch step{
        std::vector<float>(4), std::vector<float>(4), {0, 0}, {Status::Running, Status::Running}, {0}, {0}};
    std::vector<float> actions(2);
    for (int round = 0; round < 200; ++round) {
      learner->act(step.observations, actions);
      learner->learn();
      const int age = round % 5;
      step.ended[0] = age == 4 ? 1 : 0;
      step.status = {age == 4 ? Status::Terminated : Status::Running,
                     age == 0 ? Status::Terminated : Status::Absent};
      step.rewards = {random.normal(), age == 0 ? 1 : junk};
      step.observations = {random.normal(), random.normal(), age % 4 == 0 ? 0.5F : junk,
                           age % 4 == 0 ? -0.5F : junk};
      learner->record(step);
    }
    return learner->snapshot()->parameters;
  }

 private Q_SLOTS:
  void theSquashedGaussianMatchesPlainLibTorch() {
    Random random(10);
    const Tensor outputs = at::empty({2, 50, 6});
    const Tensor noise = at::empty({2, 50, 3});
    random.fillNormal(floatsOf(outputs));
    random.fillNormal(floatsOf(noise));
    outputs.requires_grad_();
    const Tensor logDeviation =
        outputs.narrow(2, 3, 3).to(at::kDouble).clamp(kLeastLogDeviation, kMostLogDeviation);
    const Tensor action = (outputs.narrow(2, 0, 3) + logDeviation.exp() * noise).tanh();
    const Tensor density =
        (-noise.square() / 2 - logDeviation - std::log(2 * std::numbers::pi) / 2 - (1 - action.square()).log())
            .sum(2, true);
    const SquashedSample fused = squashedGaussian(outputs, noise);
    QVERIFY(at::allclose(fused.action, action.to(at::kFloat), 1e-4, 1e-5));
    QVERIFY(at::allclose(fused.logProbability, density.to(at::kFloat), 1e-4, 1e-4));
    const auto gradient = [&](const Tensor& a, const Tensor& d) {
      return torch::autograd::grad({(a * noise).sum() + d.square().sum()}, {outputs})[0];
    };
    QVERIFY(at::allclose(gradient(fused.action, fused.logProbability), gradient(action, density), 1e-3, 1e-3));
  }

  void solvesPendulum_data() {
    QTest::addColumn<QString>("settings");
    QTest::newRow("SAC") << "algorithm: sac";
    QTest::newRow("SAC with a value network") << "algorithm: sac, sac: {value_network: true}";
    QTest::newRow("SAC with a late action")
        << "algorithm: sac, sac: {action_layer: 1, critic_norm: true, learn_entropy_weight: false}";
    QTest::newRow("DDPG") << "algorithm: ddpg";
    QTest::newRow("TD3") << "algorithm: ddpg, ddpg: {twin_critics: true, actor_every: 2, target_noise: 0.2}";
  }

  void solvesPendulum() {
    QFETCH(QString, settings);
    ToyTrainer trainer(pendulum(),
                       "{worlds: 8, hidden: [64, 64], batch: 128, discount: 0.98, learning_rate: 0.002,"
                       " replay: {warmup_steps: 1000, steps_per_update: 4, target_rate: 0.02}, " +
                           settings.toStdString() + "}");
    trainer.trainUntil(-160, 8000, 80'000);
    VERIFY_NEAR(trainer.meanReturn(100, 2), -150, 40);
  }

  void aCentralCriticSeesThroughATeammatesNoise() {
    const auto trained = [](const char* algorithm) {
      ToyTrainer trainer(
          privateBits(),
          fmt::format("{{algorithm: {}, team: each, worlds: 8, hidden: [32, 32], batch: 64, learning_rate: 0.003, "
                      "decay_steps: 8000,"
                      " replay: {{size: 400, warmup_steps: 400, steps_per_update: 4}}, ddpg: {{noise_end: 0.3}}}}",
                      algorithm));
      trainer.train(8000);
      trainer.takeMetric("loss/critic");
      trainer.train(400);
      return std::pair(worstMiss(trainer), trainer.takeMetric("loss/critic"));
    };
    const auto [centralMiss, centralLoss] = trained("maddpg");
    const auto [localMiss, localLoss] = trained("ddpg");
    QVERIFY2(centralMiss < 0.15 && centralLoss < 0.1,
             qPrintable(QString("%1 %2").arg(centralMiss).arg(centralLoss)));
    QVERIFY2(localMiss > 2 * centralMiss && localLoss > 15,
             qPrintable(QString("%1 %2").arg(localMiss).arg(localLoss)));
  }

  void aFinishedVehicleAddsNothingToAnyGradient() {
    for (const char* team : {"shared", "each"}) {
      for (const char* algorithm : {"dqn", "sac", "ddpg", "maddpg", "ppo"}) {
        const std::string settings =
            fmt::format("algorithm: {}, team: {}, curiosity: {{strength: 0.1, batch: 16}}", algorithm, team);
        const bool discrete = algorithm == std::string("dqn");
        QVERIFY2(weightsWithJunk(settings, discrete, 0) == weightsWithJunk(settings, discrete, 77),
                 settings.c_str());
      }
    }
  }
};

PILOTAGE_SUITE(ActorCriticTest)

}  // namespace pilotage

#include "actor_critic_test.moc"
