#include <fmt/format.h>

#include "open_learner.h"
#include "random_steps.h"
#include "support/suite.h"

namespace pilotage {

/// Compares one whole update of each algorithm with its paper's equations, written in plain LibTorch.
class OffPolicyTest : public QObject {
  Q_OBJECT

  static constexpr double kDiscount = 0.9;
  static constexpr double kTargetRate = 0.25;

  /// Each tensor is [world and agent, value].
  struct Transition {
    Tensor seen;
    Tensor action;
    Tensor reward;
    Tensor next;
    Tensor continues;
  };

  static Spaces spacesOf(int agents, bool discrete) {
    Spaces spaces{agents,
                  1,
                  {{"side", 1, "", -1, 1, Scaling::Linear, Mirror::Negated},
                   {"ahead", 1, "", -1, 1, Scaling::Linear, Mirror::Same}},
                  {{"turn", "", -1, 1, Mirror::Negated}, {"push", "", -1, 1, Mirror::Same}}};
    if (discrete) spaces.actions = {{"a", {-1, 0}}, {"b", {-0.5, 0}}, {"c", {0.5, 0}}, {"d", {1, 0}}};
    return spaces;
  }

  /// The weights stay as they are, and one update falls due after each round.
  static std::string frozen(const std::string& more, const std::string& replay = "mirror: false", int worlds = 1) {
    return fmt::format(
        "{{worlds: {0}, hidden: [8], activation: tanh, learning_rate: 0, discount: {1}, {2}, replay: {{n_step: 1, "
        "warmup_steps: 0, steps_per_update: {0}, target_rate: {3}, {4}}}}}",
        worlds, kDiscount, more, kTargetRate, replay);
  }

  /// Makes one update, on a replay that offers one step of each world. `status` is by world and agent.
  static Transition updateOnce(OpenLearner& learner, const Spaces& spaces, const std::vector<Status>& status) {
    const int64_t rows = std::ssize(status);
    Random random(rows);
    const auto noise = [&](int64_t count) {
      std::vector<float> values(count);
      random.fillNormal(values);
      return values;
    };
    const size_t worlds = rows / spaces.agents;
    const std::vector<float> seen = noise(2 * rows);
    const StepBatch step{noise(2 * rows),
                         noise(2 * rows),
                         noise(rows),
                         status,
                         std::vector<uint8_t>(worlds, 1),
                         std::vector<uint8_t>(worlds)};
    std::vector<float> actions(rows * spaces.actionSize());
    learner->act(seen, actions);
    learner->record(step);
    std::vector<float> continues;
    continues.reserve(status.size());
    for (const Status own : status) continues.push_back(own == Status::Truncated ? 1 : 0);
    Transition first{tensorOf(seen, {rows, 2}), tensorOf(actions, {rows, -1}), tensorOf(step.rewards, {rows, 1}),
                     tensorOf(step.lastObservations, {rows, 2}), tensorOf(continues, {rows, 1})};
    learner->act(step.observations, actions);
    learner->record(step);
    learner->learn();
    return first;
  }

  static Tensor targetOf(const Transition& step, const Tensor& nextValue) {
    return (step.reward + kDiscount * step.continues * nextValue).detach();
  }

  static bool followed(const OpenLearner& learner, const std::string& network, const Tensor& targetBefore) {
    return at::allclose(learner.tensor(network + ".target"),
                        (1 - kTargetRate) * targetBefore + kTargetRate * learner.tensor(network + ".parameters"), 0,
                        1e-6);
  }

  /// Q minus its target, by row, for a DQN without a dueling head.
  static Tensor errorOfDqn(const NetworkSpec& spec, const Tensor& online, const Tensor& target,
                           const Tensor& chooser, const Transition& step) {
    const Tensor best = plainPass(spec, chooser, step.next).argmax(1, true);
    return plainPass(spec, online, step.seen).gather(1, step.action.to(at::kLong)) -
           targetOf(step, plainPass(spec, target, step.next).gather(1, best));
  }

  /// [member, ..., 1]
  static Tensor criticValues(const OpenLearner& learner, const Tensor& parameters, const Tensor& inputs) {
    const NetworkSpec spec = learner->snapshot()->critic->network;
    std::vector<Tensor> values;
    for (const Tensor& member : parameters.split(int64_t(spec.parameterCount())))
      values.push_back(plainPass(spec, member, inputs));
    return at::stack(values);
  }

  static Tensor normalDraws(at::IntArrayRef shape) {
    Tensor draws = at::empty(shape);
    Random(99).fillNormal(floatsOf(draws));
    return draws;
  }

  /// Many actions and their log densities for one observation (Haarnoja et al., 2018, eq. 21).
  static std::pair<Tensor, Tensor> softActions(const Tensor& outputs) {
    const Tensor noise = normalDraws({20'000, 2});
    const Tensor logDeviation = outputs.narrow(1, 2, 2).clamp(-5, 1);
    const Tensor action = (outputs.narrow(1, 0, 2) + logDeviation.exp() * noise).to(at::kDouble).tanh();
    const Tensor density =
        -noise.square() / 2 - logDeviation - std::log(2 * std::numbers::pi) / 2 - (1 - action.square()).log();
    return {action.to(at::kFloat), density.sum(1, true).to(at::kFloat)};
  }

  static int64_t updatesIn(int rounds, const std::string& settings, const std::string& network) {
    const Spaces spaces = spacesOf(1, false);
    OpenLearner learner(spaces, "{worlds: 4, hidden: [4], batch: 4, " + settings + "}");
    StepBatch step = RandomSteps(spaces, 4, 0).batch();
    std::vector<float> actions(8);
    for (int round = 0; round < rounds; ++round) {
      learner->act(step.observations, actions);
      step.ended[0] = round % 10 == 9 ? 1 : 0;
      step.status[0] = round % 10 == 9 ? Status::Terminated : Status::Running;
      learner->record(step);
      learner->learn();
    }
    return learner.values<int64_t>(network + ".steps")[0];
  }

 private Q_SLOTS:
  void onlyDoubleDqnLetsTheOnlineNetworkChoose() {
    const Spaces spaces = spacesOf(1, true);
    int choseDifferently = 0;
    for (int trial = 0; trial < 12; ++trial) {
      const bool doubled = trial % 2 == 1;
      OpenLearner learner(spaces, frozen(fmt::format("batch: 2, dqn: {{dueling: false, double: {}}}", doubled)),
                          trial / 2);
      learner.disturb({"q.target"}, 0.5F);
      const Tensor online = learner.tensor("q.parameters");
      const Tensor target = learner.tensor("q.target");
      const Transition step = updateOnce(learner, spaces, {Status::Truncated});
      const auto errorWith = [&](const Tensor& chooser) {
        return errorOfDqn(learner->snapshot()->network, online, target, chooser, step);
      };
      VERIFY_NEAR(learner.gradientError("q", errorWith(doubled ? online : target).square().mean(), online), 0,
                  1e-4);
      QVERIFY(followed(learner, "q", target));
      choseDifferently += at::allclose(errorWith(online), errorWith(target), 0.01) ? 0 : 1;
    }
    QVERIFY(choseDifferently >= 4);
  }

  void aMirroredReplayTeachesBothSides() {
    const Spaces spaces = spacesOf(1, true);
    OpenLearner learner(spaces, frozen("batch: 2, dqn: {dueling: false}", "mirror: true"));
    const Tensor q = learner.tensor("q.parameters");
    const Transition step = updateOnce(learner, spaces, {Status::Truncated});
    const Tensor flip = at::tensor({-1.0F, 1.0F});
    const Transition image{step.seen * flip, 3 - step.action, step.reward, step.next * flip, step.continues};
    const auto lossOf = [&](const Transition& one) {
      return errorOfDqn(learner->snapshot()->network, q, q, q, one).square();
    };
    VERIFY_NEAR(learner.gradientError("q", (lossOf(step) + lossOf(image)).sum() / 2, q), 0, 1e-4);
  }

  void aSamplersWeightsUndoItsBias() {
    const Spaces spaces = spacesOf(1, true);
    OpenLearner learner(spaces, frozen("batch: 20000, dqn: {dueling: false}",
                                       "kind: recent, recent: {decay: 0.2, age: steps, exponent: 1}", 2));
    const Tensor q = learner.tensor("q.parameters");
    const Transition steps = updateOnce(learner, spaces, {Status::Truncated, Status::Terminated});
    VERIFY_NEAR(
        learner.gradientError("q", errorOfDqn(learner->snapshot()->network, q, q, q, steps).square().mean(), q), 0,
        0.05);
  }

  void aPriorityFollowsTheLargestErrorInTheTeam() {
    const Spaces spaces = spacesOf(3, true);
    OpenLearner learner(spaces, frozen("batch: 2, dqn: {dueling: false}", "kind: prioritised, size: 100"));
    const Tensor q = learner.tensor("q.parameters");
    const Transition step = updateOnce(learner, spaces, {Status::Truncated, Status::Terminated, Status::Truncated});
    const Tensor errors = errorOfDqn(learner->snapshot()->network, q, q, q, step);
    VERIFY_NEAR(learner.values<double>("sampler.priorities")[0], std::pow(errors.abs().max().item<double>(), 0.6),
                1e-3);
  }

  void ddpgFollowsItsEquations_data() {
    QTest::addColumn<bool>("central");
    QTest::addColumn<bool>("twins");
    QTest::addColumn<double>("smoothing");
    QTest::newRow("DDPG") << false << false << 0.0;
    QTest::newRow("TD3") << false << true << 0.8;
    QTest::newRow("MADDPG") << true << true << 0.0;
  }

  void ddpgFollowsItsEquations() {
    QFETCH(bool, central);
    QFETCH(bool, twins);
    QFETCH(double, smoothing);
    const Spaces spaces = spacesOf(3, false);
    const int draws = smoothing > 0 ? 20'000 : 1;
    OpenLearner learner(
        spaces, frozen(fmt::format(
                    "algorithm: {}, batch: {}, ddpg: {{critic_norm: false, twin_critics: {}, target_noise: {}}}",
                    central ? "maddpg" : "ddpg", draws, twins, smoothing)));
    learner.disturb({"actor.parameters", "actor.target", "critics.parameters", "critics.target"}, 0.7F);
    const auto [actor, actorTarget, critics, criticsTarget] =
        std::array{learner.tensor("actor.parameters"), learner.tensor("actor.target"),
                   learner.tensor("critics.parameters"), learner.tensor("critics.target")};
    const Transition step = updateOnce(learner, spaces, {Status::Truncated, Status::Terminated, Status::Truncated});
    const NetworkSpec actorSpec = learner->snapshot()->network;
    // `teammates` holds each vehicle's observation and action.
    const auto inputOf = [&](const Tensor& seen, const Tensor& teammates, const Tensor& action) {
      return central ? at::cat({seen, teammates.roll(-1, 0), teammates.roll(-2, 0), action}, -1)
                     : at::cat({seen.expand_as(action), action}, -1);
    };

    Tensor nextAction = plainPass(actorSpec, actorTarget, step.next).tanh();
    if (smoothing > 0)
      nextAction = (nextAction + smoothing * normalDraws({draws, 3, 2}).clamp(-2.5, 2.5)).clamp(-1, 1);
    const Tensor nextInput =
        inputOf(step.next, at::cat({step.next.expand_as(nextAction), nextAction}, -1) * step.continues, nextAction);
    const Tensor nextValue = criticValues(learner, criticsTarget, nextInput).amin(0).view({draws, 3, 1}).mean(0);
    const Tensor stored = at::cat({step.seen, step.action}, 1);
    const Tensor errors =
        criticValues(learner, critics, inputOf(step.seen, stored, step.action)) - targetOf(step, nextValue);
    VERIFY_NEAR(learner.gradientError("critics", errors.square().sum() / 3, critics), 0,
                smoothing > 0 ? 0.01 : 1e-4);

    const Tensor outputs = plainPass(actorSpec, actor, step.seen);
    const Tensor values = criticValues(learner, critics, inputOf(step.seen, stored, outputs.tanh())).amin(0);
    VERIFY_NEAR(learner.gradientError("actor", (1e-3 * outputs.square().sum() - values.sum()) / 3, actor), 0, 3e-4);
    QVERIFY(followed(learner, "actor", actorTarget) && followed(learner, "critics", criticsTarget));
  }

  void sacFollowsItsEquations() {
    constexpr double kWeight = 0.7;
    const Spaces spaces = spacesOf(1, false);
    for (const std::string trailed : {"critics", "value"}) {
      const bool valueNetwork = trailed == "value";
      OpenLearner learner(
          spaces,
          frozen(fmt::format(
              "algorithm: sac, batch: 20000, sac: {{entropy_weight: {}, target_entropy: -1.5, value_network: {}}}",
              kWeight, valueNetwork)));
      learner.disturb({"critics.parameters", trailed + ".target"}, 0.7F);
      const Tensor actor = learner.tensor("actor.parameters");
      const Tensor critics = learner.tensor("critics.parameters");
      const Tensor target = learner.tensor(trailed + ".target");
      const Transition step = updateOnce(learner, spaces, {Status::Truncated});
      const auto actionsAt = [&](const Tensor& seen) {
        return softActions(plainPass(learner->snapshot()->network, actor, seen));
      };
      const auto softValue = [&](const Tensor& parameters, const Tensor& seen) {
        const auto [action, density] = actionsAt(seen);
        return (criticValues(learner, parameters, at::cat({seen.expand_as(action), action}, 1)).amin(0) -
                kWeight * density)
            .mean();
      };
      const NetworkSpec valueSpec(2, {{8, Activation::Tanh}, {1}});

      const Tensor nextValue =
          valueNetwork ? plainPass(valueSpec, target, step.next) : softValue(target, step.next);
      const Tensor errors =
          criticValues(learner, critics, at::cat({step.seen, step.action}, 1)) - targetOf(step, nextValue);
      VERIFY_NEAR(learner.gradientError("critics", errors.square().sum(), critics), 0, 0.04);
      VERIFY_NEAR(learner.gradientError("actor", -softValue(critics, step.seen), actor), 0, 0.05);
      const double entropy = -actionsAt(step.seen).second.mean().item<double>();
      VERIFY_NEAR(learner.values("log_entropy_weight.mean")[0] / 0.1, entropy - 2 * -1.5, 0.05);
      QVERIFY(followed(learner, trailed, target));
      if (!valueNetwork) continue;
      const Tensor value = learner.tensor("value.parameters");
      const Tensor error = plainPass(valueSpec, value, step.seen) - softValue(critics, step.seen).detach();
      VERIFY_NEAR(learner.gradientError("value", error.square().sum(), value), 0, 0.05);
    }
  }

  void theSecondPoolTakesTheStepsThatThePolicyAgreesWith() {
    const Spaces spaces = spacesOf(1, true);
    OpenLearner learner(spaces, frozen("batch: 2, dqn: {dueling: false}", "kind: recent_dual", 40));
    const Transition steps = updateOnce(learner, spaces, std::vector(40, Status::Truncated));
    const Tensor greedy =
        plainPass(learner->snapshot()->network, learner.tensor("q.parameters"), steps.seen).argmax(1, true);
    const std::vector<int64_t> chosen = learner.values<int64_t>("sampler.chosen_ids");
    for (int64_t id = 0; id < 40; ++id)
      QCOMPARE(std::ranges::count(chosen, id) == 1, (greedy == steps.action)[id].item<bool>());
  }

  void updatesFallDueAsTheSettingsSay() {
    // Of 25 rounds of 4 steps, the first 10 warm up.
    const std::string replay = "replay: {warmup_steps: 40, steps_per_update: 2";
    QCOMPARE(updatesIn(25, "algorithm: sac, " + replay + "}", "critics"), 30);
    QCOMPARE(updatesIn(25, "algorithm: sac, " + replay + ", updates: after_episode}", "critics"), 20);
    QCOMPARE(updatesIn(25, "algorithm: sac, sac: {actor_every: 3}, " + replay + "}", "actor"), 10);
    QCOMPARE(updatesIn(25, "algorithm: ddpg, ddpg: {actor_every: 3}, " + replay + "}", "actor"), 10);
    QCOMPARE(
        updatesIn(25, "algorithm: sac, sac: {learn_entropy_weight: false}, " + replay + "}", "log_entropy_weight"),
        0);
  }

  void theStepSizeDecays() {
    const Spaces spaces = spacesOf(1, true);
    OpenLearner learner(spaces,
                        "{worlds: 1, hidden: [8], batch: 2, learning_rate: 0.1, decay_to: 0.2, decay_steps: 4, "
                        "replay: {n_step: 1, warmup_steps: 0, steps_per_update: 1}}");
    const Tensor before = learner.tensor("q.parameters");
    updateOnce(learner, spaces, {Status::Truncated});
    // Adam's first step moves each weight by the step size, which is halfway from 0.1 to 0.02.
    VERIFY_NEAR((learner.tensor("q.parameters") - before).abs().max().item<double>(), 0.06, 1e-5);
  }

  void startingFromAPolicyAlsoSetsTheTargets() {
    for (const auto& [algorithm, network] :
         {std::pair{"dqn", "q"}, {"sac", "critics"}, {"ddpg", "actor"}, {"ddpg", "critics"}}) {
      const Spaces spaces = spacesOf(1, network == std::string("q"));
      const std::string training = frozen(fmt::format("algorithm: {}", algorithm));
      const OpenLearner teacher(spaces, training, 1);
      const OpenLearner pupil(spaces, training, 2);
      pupil->startFrom(*teacher->snapshot());
      QCOMPARE(pupil.values(fmt::format("{}.target", network)),
               teacher.values(fmt::format("{}.parameters", network)));
    }
  }
};

PILOTAGE_SUITE(OffPolicyTest)

}  // namespace pilotage

#include "off_policy_test.moc"
