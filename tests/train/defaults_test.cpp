#include "config/edits.h"
#include "drive/recording.h"
#include "judge/deployment.h"
#include "support/runs.h"
#include "support/suite.h"

namespace pilotage {

class DefaultsTest : public QObject {
  Q_OBJECT

  static LearnerSettings chosenFor(const std::vector<std::string>& overrides) {
    return Recipe::compile(openErrand(overrides)).algorithm.settings;
  }

  static std::vector<std::string> rewardsTimes(const char* factor, std::vector<std::string> more = {}) {
    more.push_back(fmt::format(
        "task.rewards={{progress: {0} * (prev_goal_distance - goal_distance), goal: {0} * success}}", factor));
    return more;
  }

  static Policy bestOf(const RunFolder& run) { return *PolicyFile::read(run.bestPolicy()).policies[0]; }

  static inline const std::string kTable =
      "vehicles.robot.actions={left: {turn_rate_deg: 60, target_speed: 0.5}, on: {target_speed: 1}, right: "
      "{turn_rate_deg: -60, target_speed: 0.5}}";

  ScratchRuns runs_;

 private Q_SLOTS:
  void rewardsCountForAsManySecondsWhateverTheStep() {
    const LearnerSettings coarse = chosenFor({});
    const LearnerSettings fine = chosenFor({"task.step=0.02", "task.max_steps=1000"});
    VERIFY_NEAR(0.02 / (1 - fine.discount), 0.1 / (1 - coarse.discount), 0.3);
    QVERIFY(fine.replay.nStep > 3 * coarse.replay.nStep);
    QVERIFY(chosenFor({"task.rewards.progress=none"}).discount > coarse.discount);
    QVERIFY(chosenFor({"vehicles.robot.count=3"}).worlds < coarse.worlds / 2);
    QVERIFY(chosenFor({"vehicles.robot.sensors.lidar.beams=200"}).hidden > coarse.hidden);
  }

  void aPinnedValueWinsAndIsNotListedAsChosen() {
    const Recipe recipe =
        Recipe::compile(openErrand({"training.replay.n_step=17", "training.sac.entropy_weight=0.3"}));
    QCOMPARE(recipe.algorithm.settings.replay.nStep, 17);
    QVERIFY(recipe.chosen.findPath("replay.n_step") == nullptr &&
            recipe.chosen.findPath("replay.hold_steps") != nullptr);
    QVERIFY(std::get<SacSettings>(recipe.algorithm.own).learnsEntropyWeight);
    const Recipe again = Recipe::compile(recipe.scenario.resolved);
    QVERIFY(again.chosen.entries().empty() && again.scenario.resolved == recipe.scenario.resolved);
  }

  void theEndOfARunChangesNoChoice() {
    const auto learning = [](const std::vector<std::string>& overrides) {
      return Recipe::compile(openErrand(overrides))
          .scenario.resolved.find("training")
          ->without("steps")
          .without("stop");
    };
    QVERIFY(learning({}) == learning({"training.steps=700"}));
  }

  void anEditThatWouldChangeAChoiceIsStillLive() {
    const Recipe running = Recipe::compile(openErrand());
    const Recipe slower = Recipe::compile(openErrand({"task.step=0.05"}));
    QVERIFY(slower.algorithm.settings.discount != running.algorithm.settings.discount);
    QCOMPARE(running.whyNotLive(slower), "");
    QCOMPARE(running.whyNotLive(Recipe::compile(openErrand({"training.discount=0.5"}))),
             "the training settings differ");
  }

  void theScaleOfRewardsChangesNoWeight() {
    for (const std::string algorithm : {"sac", "ddpg", "maddpg", "ppo", "dqn"}) {
      std::vector<std::string> settings = tiny({"training.algorithm=" + algorithm, kTable});
      const RunFolder plain = runs_.trained(errand(rewardsTimes("1", settings)));
      QVERIFY(plain.readStatus().hasLearned);
      for (const char* factor : {"1e4", "1e-4"}) {
        const RunFolder scaled = runs_.trained(errand(rewardsTimes(factor, settings)));
        QVERIFY2(weightsIn(scaled) == weightsIn(plain), algorithm.c_str());
        VERIFY_NEAR(bestOf(scaled).rewardUnit / bestOf(plain).rewardUnit / std::stod(factor), 1, 1e-9);
      }
    }
  }

  void aPolicyGivesItsValuesInTheScenariosOwnReward() {
    for (const std::string algorithm : {"sac", "ppo", "dqn"}) {
      const auto expected = [&](const char* factor) {
        const RunFolder run =
            runs_.trained(errand(rewardsTimes(factor, tiny({"training.algorithm=" + algorithm, kTable}))));
        const Deployment deployment = Deployment::find(run.path(), "", {});
        Recording recording(deployment.scenario.stage(), 0, deployment.driver(*deployment.scenario.stage()));
        recording.playTo(1);
        return recording.frame(0).readouts[0].value.value();
      };
      VERIFY_NEAR(expected("1000") / expected("1"), 1000, 0.01);
    }
  }

  void aSuccessThatNoSurveyMeetsStillSetsTheUnit() {
    Workers workers(1);
    const Recipe recipe = errand(
        {"task.rewards={progress: -0.001, goal: 500 * success}", "task.ends.goal.when=arrived and time > 19.9"});
    VERIFY_NEAR(surveyScales(recipe, workers).rewardUnits[0], 500, 1);
  }

  void aMissingSpanIsMeasuredAndKeptInThePolicy() {
    const Recipe recipe = errand(
        {"vehicles.robot.sensors={east: {type: formula, value: 1000 * x + 1e6}, one: {type: formula, value: 7},"
         " aside: {type: formula, value: y - 1, mirrored: negated}}"});
    const RunFolder run = runs_.trained(recipe);
    QVERIFY(run.readStatus().bestSuccessRate >= 0.95);
    const std::vector<Segment> segments = bestOf(run).spaces.segments;
    QCOMPARE(segments[2].high, 10.0);  // as it was written
    // The robot can be anywhere in the 12 m of its world.
    VERIFY_NEAR(segments[3].low, 1e6 + 1000, 1000);
    VERIFY_NEAR(segments[3].high, 1e6 + 11'000, 1000);
    QVERIFY(segments[4].low < 7 && segments[4].high > 7);
    QCOMPARE(segments[5].low, -segments[5].high);
    const Deployment deployment = Deployment::make(run.path(), recipe.scenario.resolved, {"world.size=[12, 8.5]"});
    QVERIFY(deployment.check(deployment.scenario.stage()).empty());
  }

  void anEditOfAnotherSizeIsMeasuredAgain() {
    const RunFolder folder = runs_.next();
    const auto run = Run::start(errand(tiny()), folder, {1});
    const double unit = run->policies()[0]->rewardUnit;
    const auto unitAfter = [&](const char* factor) {
      run->advance(
          {{.event = JournalEntry::Event::Edit, .scenario = errand(rewardsTimes(factor, tiny())).resolvedText()}});
      return run->policies()[0]->rewardUnit;
    };
    QCOMPARE(unitAfter("2"), unit);
    VERIFY_NEAR(unitAfter("1e4") / unit, 1e4, 1);
  }

  void aRunFromAPolicyTakesItsNetworkUnlessThatIsPinned() {
    const Policy start = bestOf(runs_.trained(errand(tiny({"training.hidden=[24, 8]"}))));
    QCOMPARE(Recipe::compile(openErrand()).suitedTo(start).algorithm.settings.hidden, (std::vector{24, 8}));
    QCOMPARE(errand().suitedTo(start).algorithm.settings.hidden, (std::vector{32, 32}));
  }

  void theKeptPolicyIsTheMeanOfTheLatestWeights() {
    const auto weightsAt = [&](int64_t average, int64_t steps) {
      return weightsIn(
          runs_.trained(errand(tiny({fmt::format("training={{average_steps: {}, steps: {}}}", average, steps)}))));
    };
    // With 16 worlds, a mean over 64 steps moves a quarter of the way in each round.
    const std::vector<float> before = weightsAt(64, 1584);
    const std::vector<float> latest = weightsAt(0, 1600);
    const std::vector<float> after = weightsAt(64, 1600);
    QVERIFY(after != latest);
    for (size_t i = 0; i < after.size(); ++i) VERIFY_NEAR(after[i], 0.75 * before[i] + 0.25 * latest[i], 1e-6);
  }
};

PILOTAGE_SUITE(DefaultsTest)

}  // namespace pilotage

#include "defaults_test.moc"
