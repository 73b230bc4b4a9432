#include "train/take.h"

#include "config/document.h"
#include "sim/interference.h"
#include "support/runs.h"
#include "support/suite.h"
#include "train/evaluation.h"
#include "train/failure_stage.h"
#include "train/shipped_policies.h"
#include "train/subject.h"

namespace pilotage {

class TakeTest : public QObject {
  Q_OBJECT

  static Take played(const Subject& subject, uint64_t seed) {
    Take take(subject.scenario.stage(), seed, subject.drivers(*subject.scenario.stage()));
    take.playTo(Take::kLongest);
    return take;
  }

  static Vec2 endOf(const Take& take) { return take.frame(take.length()).state.vehicles[0].pose.position; }

  ScratchRuns runs_;

 private Q_SLOTS:
  /// If this fails, the simulator or a recipe has changed: run policies/make.
  void noShippedPolicyIsStale() {
    QCOMPARE(shippedPolicies().size(), 5);
    Workers workers(0);
    for (const auto& [name, bytes] : shippedPolicies()) {
      QVERIFY(bytes.size() < 2'000'000);
      const Subject subject = Subject::find(name, "", {});
      QVERIFY2(difference(subject.scenario.resolved, Recipe::load(name).scenario.resolved).entries().empty(),
               name.c_str());
      const Subject tested = Subject::find(name, name == "mine" ? "mine-lower-yard" : "", {});
      const auto& stage = tested.scenario.stage();
      const Evaluation trial =
          Evaluation::run({stage, EpisodeUse::Test, 0, stage->column ? 30 : 200}, tested.drivers(*stage), workers);
      QVERIFY2(trial.successRate() >= 0.96, name.c_str());
    }
  }

  void aRowOfAnEvaluationPlaysAgainExactly() {
    Workers workers(2);
    for (const char* name : {"uuv", "swarm", "mine"}) {
      const Subject subject = Subject::find(name, "", {});
      const auto& stage = subject.scenario.stage();
      const EpisodeResult row =
          Evaluation::run({stage, EpisodeUse::Test, 5, 20}, subject.drivers(*stage), workers).results[13];
      QVERIFY(played(subject, row.seed).result().episodeReturn == row.episodeReturn);
    }
  }

  void rewindingAndPlayingOnGivesTheSameEpisode() {
    const RunFolder recurrent = runs_.trained(
        "rover", tiny({"training={algorithm: ppo, learning_rate: 0.01, ppo: {memory: 8, rollout: 16}}"}));
    for (const Subject& subject :
         {Subject::find("mine", "", {}), Subject::find("convoy", "", {}), Subject::find("planner", "rover", {}),
          Subject::find(recurrent.path(), "", {"task.ends.collision=none"})}) {
      Take take = played(subject, 3);
      const Vec2 end = endOf(take);
      const double earned = take.result().episodeReturn;
      take.changeAt(take.length() / 3, [](WorldState&) {});
      take.playTo(Take::kLongest);
      QVERIFY(endOf(take) == end && take.result().episodeReturn == earned);
    }
  }

  void thePolicyAnswersInterference() {
    Take take = played(Subject::find("uuv", "", {}), 0);
    const Vec2 goal = take.frame(0).state.episode->goals[0]->centre;
    const std::optional<Grip> grip = Grip::at(take.frame(20).state, goal, 0);
    QCOMPARE(grip->kind, Grip::Kind::Goal);
    const Vec2 shift{0, goal.y > 100 ? -50.0 : 50.0};
    take.changeAt(20, [&](WorldState& state) { grip->move(state, shift); });
    take.playTo(Take::kLongest);
    VERIFY_NEAR((endOf(take) - goal - shift).length(), 7, 1);
    QVERIFY(take.frame(19).state.episode->goals[0]->centre == goal);
    VERIFY_NEAR(take.frame(21).state.vehicles[0].reward, 0, 0.0061);

    take.changeAt(30, [](WorldState& state) {
      dropObstacle(state, Shape::circle(state.vehicles[0].pose.toWorld({9, 0}), 3.5));
    });
    take.playTo(Take::kLongest);
    QCOMPARE(take.result().outcome().name, "collision");
  }

  void aHandicapDelaysWhatIsSeen() {
    const Subject subject = Subject::find("straight", "uuv", {"task.frames=1"});
    const Take plain = played(subject, 0);
    Take late = played(subject, 0);
    late.changeAt(5, [&](WorldState& state) { setHandicap(state, *subject.scenario.stage(), {0, 3, 0}); });
    late.playTo(15);
    QCOMPARE(late.frame(15).state.vehicles[0].frames[11], plain.frame(12).state.vehicles[0].frames[11]);
  }

  void theValueEstimateIsNearTheDiscountedReturn() {
    // The submarine does not observe how far its goal is, so it can only guess when it will be paid.
    for (const auto& [name, stepsLeft, tolerance] :
         {std::tuple{"uuv", 20, 0.3}, {"swarm", 20, 0.1}, {"convoy", 400, 0.12}, {"search", 4, 0.1}}) {
      const Subject subject = Subject::find(name, "", {});
      const double discount = Recipe::load(name).algorithm.settings.discount;
      double estimated = 0;
      double earned = 0;
      for (uint64_t seed = 0; seed < 8; ++seed) {
        const Take take = played(subject, seed);
        const auto firstVehicleAt = [&](int step) -> const auto& {
          return take.frame(step).state.vehicles[0];
        };
        int end = take.length();
        while (firstVehicleAt(end).status == Status::Absent) --end;
        const int step = std::max(0, end - stepsLeft);
        estimated += *take.frame(step).thoughts[0].value;
        for (int later = step + 1; later <= end; ++later)
          earned += std::pow(discount, later - step - 1) * firstVehicleAt(later).reward;
      }
      VERIFY_NEAR(estimated / earned, 1, tolerance);
    }
  }

  void aFailureStageHoldsFailedValidationEpisodesAlone() {
    const RunFolder folder = runs_.trained("uuv", tiny());
    const auto policy = PolicyFile::read(folder.bestPolicy()).policy;
    Workers workers(2);
    const Recipe recipe = withFailureStage(Recipe::load("uuv", tiny({"task.max_steps=60"})), policy, workers);
    const auto& stage = recipe.scenario.stage("failures");
    QCOMPARE(recipe.scenario.stage()->name, "traffic");
    QVERIFY(!stage->pinnedSeeds.empty());
    for (const uint64_t seed : stage->pinnedSeeds)
      QCOMPARE(seed >> 62, static_cast<uint64_t>(EpisodeUse::Validation));
    const auto run = Run::start(recipe, runs_.next(), {1, policy, {}});
    trainTo(*run, INT64_MAX);
    QCOMPARE(run->status().stageName, "failures");
  }
};

PILOTAGE_SUITE(TakeTest)

}  // namespace pilotage

#include "take_test.moc"
