#include <fmt/format.h>

#include "open_learner.h"
#include "support/suite.h"

namespace pilotage {

/// The spread of the actions that each algorithm tries, on an observation of 0 in many worlds.
class ExplorationTest : public QObject {
  Q_OBJECT

  static constexpr int kWorlds = 4000;

  static Spaces spacesOf(bool discrete) {
    return {1, 1, {{"value"}}, {{"push"}}, std::vector<NamedAction>(discrete ? 4 : 0)};
  }

  static std::string training(const std::string& more, int warmupRounds = 0) {
    return fmt::format("{{worlds: {}, hidden: [4], replay: {{warmup_steps: {}}}, {}}}", kWorlds,
                       warmupRounds * kWorlds, more);
  }

  /// Plays a round without learning, and returns its actions.
  static Tensor round(const OpenLearner& learner) {
    const std::vector<float> zeros(kWorlds);
    std::vector<float> actions(kWorlds);
    learner->act(zeros, actions);
    learner->record({zeros, zeros, zeros, std::vector<Status>(kWorlds), std::vector<uint8_t>(kWorlds),
                     std::vector<uint8_t>(kWorlds)});
    return at::tensor(actions);
  }

  static Tensor outputsOf(const OpenLearner& learner) {
    const auto policy = learner->snapshot();
    return plainPass(policy->network, at::tensor(policy->parameters), at::zeros({1, 1}))[0];
  }

  static double shareOf(const Tensor& actions, int64_t action) {
    return (actions == action).sum().item<double>() / kWorlds;
  }

 private Q_SLOTS:
  void dqnTriesOtherActionsAsItsScheduleSays() {
    const std::string settings =
        training("dqn: {dueling: false, epsilon_start: 0.8, epsilon_end: 0.2, epsilon_steps: 12000}", 1);
    const OpenLearner learner(spacesOf(true), settings);
    const auto best = outputsOf(learner).argmax().item<int64_t>();
    for (const double epsilon : {1.0, 0.6, 0.4, 0.2, 0.2})
      VERIFY_NEAR(shareOf(round(learner), best), 1 - 0.75 * epsilon, 0.03);
    const OpenLearner pupil(spacesOf(true), settings, 1);
    pupil->startFrom(*learner->snapshot());
    VERIFY_NEAR(shareOf(round(pupil), best), 1 - 0.75 * 0.2, 0.03);
  }

  void ddpgsNoiseFalls() {
    const OpenLearner learner(
        spacesOf(false),
        training("algorithm: ddpg, ddpg: {noise_start: 0.3, noise_end: 0.1, noise_steps: 8000}", 1));
    for (const double deviation : {1 / std::sqrt(3.0), 0.2, 0.1, 0.1})
      VERIFY_NEAR(round(learner).std().item<double>() / deviation, 1, 0.05);
  }

  void sacDrawsFromItsSquashedGaussian() {
    const OpenLearner learner(spacesOf(false), training("algorithm: sac"));
    const Tensor outputs = outputsOf(learner);
    const Tensor standardised = (round(learner).clamp(-0.999999, 0.999999).atanh() - outputs[0]) / outputs[1].exp();
    VERIFY_NEAR(standardised.mean().item<double>(), 0, 0.06);
    VERIFY_NEAR(standardised.std().item<double>(), 1, 0.05);
  }

  void ppoDrawsFromItsDistribution() {
    OpenLearner chooser(spacesOf(true), training("algorithm: ppo, ppo: {rollout: 2}"));
    chooser.disturb({"actor.parameters"}, 0.5F);
    const Tensor chances = outputsOf(chooser).softmax(0);
    const Tensor actions = round(chooser);
    for (int action = 0; action < 4; ++action)
      VERIFY_NEAR(shareOf(actions, action), chances[action].item<double>(), 0.03);
    const OpenLearner pusher(spacesOf(false), training("algorithm: ppo, ppo: {rollout: 2, deviation: 0.2}"));
    VERIFY_NEAR(round(pusher).std().item<double>(), 0.2, 0.01);
  }
};

PILOTAGE_SUITE(ExplorationTest)

}  // namespace pilotage

#include "exploration_test.moc"
