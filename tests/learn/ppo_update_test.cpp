#include <fmt/format.h>

#include "open_learner.h"
#include "random_steps.h"
#include "support/suite.h"

namespace pilotage {

/// Compares one whole update of PPO with its paper's equations, written in plain LibTorch.
class PpoUpdateTest : public QObject {
  Q_OBJECT

  static constexpr int kWorlds = 9;
  static constexpr int kAgents = 2;
  static constexpr int kRows = kWorlds * kAgents;
  static constexpr int kRounds = 12;
  static constexpr double kDiscount = 0.9;
  static constexpr double kLambda = 0.7;

  /// Each tensor is [round, world and agent, value].
  struct Played {
    Tensor is(Status wanted) const { return (status == static_cast<int>(wanted)).to(at::kFloat); }

    Tensor seen;
    Tensor actions;
    Tensor rewards;
    Tensor next;  ///< the true one, also where an episode was cut short
    Tensor status;
    Tensor ended;
  };

  /// Fills the rollout, so that the learner's next `learn` updates.
  static Played play(const OpenLearner& learner, const Spaces& spaces) {
    RandomSteps worlds(spaces, kWorlds, 3);
    std::array<std::vector<float>, 6> kept;
    auto& [seen, actions, rewards, next, status, ended] = kept;
    const auto append = [](std::vector<float>& all, const std::vector<float>& more) {
      all.insert(all.end(), more.begin(), more.end());
    };
    std::vector<float> chosen(size_t{kRows} * spaces.actionSize());
    for (int round = 0; round < kRounds; ++round) {
      append(seen, worlds.batch().observations);
      learner->act(worlds.batch().observations, chosen);
      worlds.advance();
      learner->record(worlds.batch());
      append(actions, chosen);
      append(rewards, worlds.batch().rewards);
      append(next, worlds.next());
      for (int row = 0; row < kRows; ++row) {
        status.push_back(static_cast<float>(worlds.batch().status[row]));
        ended.push_back(worlds.batch().ended[row / kAgents]);
      }
    }
    learner->act(worlds.batch().observations, chosen);
    const auto shaped = [](const std::vector<float>& values) { return tensorOf(values, {kRounds, kRows, -1}); };
    return {shaped(seen), shaped(actions), shaped(rewards), shaped(next), shaped(status), shaped(ended)};
  }

  /// Puts the memory beside each observation, and beside each next one.
  static void addMemory(Played& played, const NetworkSpec& cell, const Tensor& parameters) {
    const auto updated = [&](const Tensor& memory, const Tensor& seen) {
      const std::vector<Tensor> gates = plainPass(cell, parameters, at::cat({seen, memory}, 1)).chunk(2, 1);
      return memory + gates[0].sigmoid() * (gates[1].tanh() - memory);
    };
    std::vector<Tensor> now;
    std::vector<Tensor> after;
    Tensor memory = at::zeros({kRows, cell.joined()});
    for (int round = 0; round < kRounds; ++round) {
      now.push_back(updated(memory, played.seen[round]));
      after.push_back(updated(now.back(), played.next[round]));
      memory = now.back() * (1 - played.ended[round]);
    }
    played.seen = at::cat({played.seen, at::stack(now)}, 2);
    played.next = at::cat({played.next, at::stack(after)}, 2);
  }

  static Tensor deviationOfReturns(const Played& played) {
    std::vector<Tensor> sums{played.rewards[0]};
    for (int round = 1; round < kRounds; ++round)
      sums.push_back(played.rewards[round] + kDiscount * sums.back() * played.is(Status::Running)[round - 1]);
    return at::stack(sums).masked_select(played.is(Status::Absent) == 0).std(false);
  }

  /// Schulman et al., 2016, eq. 16, summed forwards to the end of each vehicle's episode.
  static Tensor advantagesOf(const Played& played, const Tensor& errors) {
    const Tensor running = played.is(Status::Running);
    Tensor advantages = at::zeros_like(errors);
    for (int round = 0; round < kRounds; ++round) {
      Tensor weight = 1 - played.is(Status::Absent)[round];
      for (int later = round; later < kRounds; ++later) {
        advantages[round] += weight * errors[later];
        weight = weight * kDiscount * kLambda * running[later];
      }
    }
    return advantages;
  }

  /// The log probabilities of the actions, and the entropies. `logDeviations` are undefined for a softmax.
  static std::pair<Tensor, Tensor> measure(const Tensor& outputs, const Tensor& logDeviations,
                                           const Tensor& actions) {
    if (!logDeviations.defined()) {
      const Tensor logs = outputs.log_softmax(2);
      return {logs.gather(2, actions.to(at::kLong)), -(logs.exp() * logs).sum(2, true)};
    }
    const Tensor variance = (2 * logDeviations).exp();
    const Tensor logs =
        -(actions - outputs).square() / (2 * variance) - (2 * std::numbers::pi * variance).log() / 2;
    return {logs.sum(2, true), (2 * std::numbers::pi * std::numbers::e * variance).log().sum() / 2};
  }

 private Q_SLOTS:
  void anUpdateFollowsTheEquations_data() {
    QTest::addColumn<bool>("discrete");
    QTest::addColumn<int>("memory");
    QTest::addColumn<bool>("scalesRewards");
    QTest::newRow("discrete") << true << 0 << false;
    QTest::newRow("continuous, with scaled rewards") << false << 0 << true;
    QTest::newRow("recurrent") << true << 3 << true;
  }

  void anUpdateFollowsTheEquations() {
    QFETCH(bool, discrete);
    QFETCH(int, memory);
    QFETCH(bool, scalesRewards);
    const Spaces spaces{kAgents, 1, {{"value", 2}}, {{"a"}, {"b"}}, std::vector<NamedAction>(discrete ? 3 : 0)};
    OpenLearner learner(
        spaces,
        fmt::format("{{algorithm: ppo, worlds: {0}, hidden: [8], activation: tanh, batch: 1000, learning_rate: 0, "
                    "discount: {1}, decay_steps: {2}, ppo: {{rollout: {3}, sequence: {3}, epochs: 1, lambda: {4}, "
                    "clip: 0.15, deviation: 0.15, entropy_weight: 0.4, entropy_decay_to: 0.5, memory: {5}, "
                    "scale_rewards: {6}}}}}",
                    kWorlds, kDiscount, 2 * kRounds * kWorlds, kRounds, kLambda, memory, scalesRewards));
    learner.disturb({"critic.parameters"}, 0.7F);
    const Tensor oldActor = learner.tensor("actor.parameters");
    Played played = play(learner, spaces);
    QVERIFY(played.is(Status::Truncated).sum().item<double>() > 16 &&
            played.is(Status::Absent).sum().item<double>() > 16);
    learner.disturb({"actor.parameters"}, discrete ? 0.2F : 0.02F);  // as earlier epochs would
    learner->learn();

    const auto policy = learner->snapshot();
    const Tensor actor = learner.tensor("actor.parameters");
    const Tensor critic = learner.tensor("critic.parameters");
    const Tensor cell = memory > 0 ? learner.tensor("cell.parameters") : Tensor();
    const Tensor logDeviations = discrete ? Tensor() : learner.tensor("distribution.parameters");
    if (memory > 0) addMemory(played, *policy->cell, cell);
    const Tensor present = 1 - played.is(Status::Absent);
    const auto mean = [&](const Tensor& values) { return (values * present).sum() / present.sum(); };

    const double unit = scalesRewards ? deviationOfReturns(played).item<double>() : 1;
    const Tensor values = plainPass(policy->critic->network, critic, played.seen);
    const Tensor nextValues =
        plainPass(policy->critic->network, critic, played.next) * (1 - played.is(Status::Terminated));
    const Tensor advantages =
        advantagesOf(played, (played.rewards / unit + kDiscount * nextValues - values).detach());
    const Tensor valueLoss = mean((values - (values + advantages).detach()).square());
    const Tensor standardised =
        (advantages - mean(advantages)) / mean((advantages - mean(advantages)).square()).sqrt();
    const auto [logProbability, entropy] =
        measure(plainPass(policy->network, actor, played.seen), logDeviations, played.actions);
    const Tensor oldLogProbability =
        measure(plainPass(policy->network, oldActor, played.seen), logDeviations, played.actions).first;
    const Tensor ratio = (logProbability - oldLogProbability.detach()).exp();
    QVERIFY(mean((ratio - 1).abs() > 0.15).item<double>() > 0.2);
    const Tensor gain = mean(at::minimum(ratio * standardised, ratio.clamp(0.85, 1.15) * standardised));
    const Tensor loss = -gain + 0.5 * valueLoss - 0.3 * mean(entropy);

    VERIFY_NEAR(policy->critic->unit, unit, 1e-4);
    VERIFY_NEAR(learner.gradientError("critic", loss, critic), 0, 1e-4);
    VERIFY_NEAR(learner.gradientError("actor", loss, actor), 0, 1e-4);
    if (memory > 0) VERIFY_NEAR(learner.gradientError("cell", loss, cell), 0, 1e-4);
    if (!discrete) VERIFY_NEAR(learner.gradientError("distribution", loss, logDeviations), 0, 1e-4);
  }

  void aJointPolicyGetsTheTeamsMeanRewardWhileAnyVehicleGoesOn() {
    const Spaces spaces{kAgents, 1, {{"value", 2}}, {{"push"}}};
    const OpenLearner learner(
        spaces, fmt::format("{{algorithm: ppo, team: joint, worlds: {}, ppo: {{rollout: {}}}}}", kWorlds, kRounds));
    const Played played = play(learner, spaces);
    const auto byTeam = [](const Tensor& values) { return values.view({-1, kAgents}); };
    QVERIFY(at::allclose(learner.tensor("rollout.rewards"), byTeam(played.rewards).mean(1)));
    const std::vector<Status> status = learner.values<Status>("rollout.status");
    for (int64_t i = 0; i < std::ssize(status); ++i) {
      const auto any = [&](Status wanted) { return byTeam(played.is(wanted))[i].sum().item<float>() > 0; };
      QCOMPARE(status[i], any(Status::Running)     ? Status::Running
                          : any(Status::Truncated) ? Status::Truncated
                                                   : Status::Terminated);
    }
  }

  void curiosityAddsTheErrorOfItsForwardModel() {
    const Spaces spaces{kAgents, 1, {{"value", 2}}, {{"push"}}};
    const OpenLearner learner(spaces,
                              fmt::format("{{algorithm: ppo, team: joint, worlds: {}, ppo: {{rollout: {}}}, "
                                          "curiosity: {{strength: 3, width: 8, features: 4}}}}",
                                          kWorlds, kRounds));
    const Tensor encoder = learner.tensor("curiosity.encoder.parameters");
    const Tensor forward = learner.tensor("curiosity.forward.parameters");
    const Played played = play(learner, spaces);  // fewer steps than its batch, so that it has not yet learned
    const auto encoded = [&](const Tensor& seen) {
      return plainPass({2, {{8, Activation::Relu}, {4}}}, encoder, seen);
    };
    const Tensor foreseen = plainPass({4, {{8, Activation::Relu, false, 1}, {4}}}, forward,
                                      at::cat({encoded(played.seen), played.actions}, 2));
    // Pathak et al., 2017, eq. 6.
    const Tensor surprise = (3 * (foreseen - encoded(played.next)).square().sum(2, true) / 2).clamp_max(1);
    const Tensor paid = played.rewards + surprise * (1 - played.is(Status::Absent));
    QVERIFY(at::allclose(learner.tensor("rollout.rewards"), paid.view({-1, kAgents}).mean(1), 0, 1e-5));
  }

  void everyEpochTakesEveryBatch() {
    const Spaces spaces{kAgents, 1, {{"value", 2}}, {{"push"}}};
    const OpenLearner learner(
        spaces,
        fmt::format("{{algorithm: ppo, worlds: {}, hidden: [4], batch: 27, ppo: {{rollout: {}, epochs: 3}}}}",
                    kWorlds, kRounds));
    play(learner, spaces);
    learner->learn();
    QCOMPARE(learner.values<int64_t>("actor.steps")[0], 3 * kRounds * kWorlds / 27);
  }
};

PILOTAGE_SUITE(PpoUpdateTest)

}  // namespace pilotage

#include "ppo_update_test.moc"
