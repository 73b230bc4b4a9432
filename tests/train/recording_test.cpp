#include "drive/recording.h"

#include "config/document.h"
#include "judge/deployment.h"
#include "judge/evaluation.h"
#include "judge/failure_stage.h"
#include "policy/shipped_policies.h"
#include "support/runs.h"
#include "support/suite.h"
#include "world/interference.h"

namespace pilotage {

class RecordingTest : public QObject {
  Q_OBJECT

  static Recording played(const Deployment& deployment, uint64_t seed) {
    Recording recording(deployment.scenario.stage(), seed, deployment.driver(*deployment.scenario.stage()));
    recording.playTo(Recording::kLongest);
    return recording;
  }

  static Vec2 endOf(const Recording& recording) {
    return recording.frame(recording.length()).state.vehicles[0].pose.position;
  }

  ScratchRuns runs_;

 private Q_SLOTS:
  /// If this fails, the simulator or a study's task has changed: run policies/make.
  void noShippedPolicyIsStale() {
    QCOMPARE(shippedPolicies().size(), 5);
    Workers workers(0);
    for (const auto& [name, bytes] : shippedPolicies()) {
      QVERIFY(bytes.size() < 2'000'000);
      const Deployment deployment = Deployment::find(name, "", {});
      const Node task = Recipe::load(name).scenario.resolved.without("training");
      QVERIFY2(difference(deployment.scenario.resolved.without("training"), task).entries().empty(), name.c_str());
      const Deployment tested = Deployment::find(name, name == "mine" ? "mine-lower-yard" : "", {});
      const auto& stage = tested.scenario.stage();
      const Evaluation trial = Evaluation::run({stage, EpisodeUse::Test, 0, name == "convoy" ? 30 : 200},
                                               tested.driver(*stage), workers);
      QVERIFY2(trial.successRate() >= 0.96, name.c_str());
    }
  }

  void aRowOfAnEvaluationPlaysAgainExactly() {
    Workers workers(2);
    for (const char* name : {"uuv", "swarm", "mine"}) {
      const Deployment deployment = Deployment::find(name, "", {});
      const auto& stage = deployment.scenario.stage();
      const EpisodeResult row =
          Evaluation::run({stage, EpisodeUse::Test, 5, 20}, deployment.driver(*stage), workers).results[13];
      QVERIFY(played(deployment, row.seed).result().episodeReturn == row.episodeReturn);
    }
  }

  void rewindingAndPlayingOnGivesTheSameEpisode() {
    const RunFolder recurrent = runs_.trained(
        "rover", tiny({"training={algorithm: ppo, learning_rate: 0.01, ppo: {memory: 8, rollout: 16}}"}));
    for (const Deployment& deployment : {Deployment::find("mine", "", {}), Deployment::find("convoy", "", {}),
                                         Deployment::find("planner", "rover", {}),
                                         Deployment::find(recurrent.path(), "", {"task.ends.collision=none"})}) {
      Recording recording = played(deployment, 3);
      const Vec2 end = endOf(recording);
      const double earned = recording.result().episodeReturn;
      recording.changeAt(recording.length() / 3, {});
      recording.playTo(Recording::kLongest);
      QVERIFY(endOf(recording) == end && recording.result().episodeReturn == earned);
    }
  }

  void thePolicyAnswersInterference() {
    Recording recording = played(Deployment::find("uuv", "", {}), 0);
    const Vec2 goal = recording.frame(0).state.episode->goals[0]->centre;
    const std::optional<DragHandle> grip = DragHandle::at(recording.frame(20).state, goal, 0);
    QCOMPARE(grip->kind, DragHandle::Kind::Goal);
    const Vec2 shift{0, goal.y > 100 ? -50.0 : 50.0};
    recording.changeAt(20, [&](WorldState& state) { grip->move(state, shift); });
    recording.playTo(Recording::kLongest);
    VERIFY_NEAR((endOf(recording) - goal - shift).length(), 7, 1);
    QVERIFY(recording.frame(19).state.episode->goals[0]->centre == goal);
    VERIFY_NEAR(recording.frame(21).state.vehicles[0].reward, 0, 0.0061);

    recording.changeAt(30, [](WorldState& state) {
      dropObstacle(state, Shape::circle(state.vehicles[0].pose.toWorld({9, 0}), 3.5));
    });
    recording.playTo(Recording::kLongest);
    QCOMPARE(recording.result().outcome().name, "collision");
  }

  void aHandicapDelaysWhatIsSeen() {
    const Deployment deployment = Deployment::find("straight", "uuv", {"task.frames=1"});
    const Recording plain = played(deployment, 0);
    Recording late = played(deployment, 0);
    late.changeAt(5, [&](WorldState& state) { setHandicap(state, *deployment.scenario.stage(), {0, 3, 0}); });
    late.playTo(15);
    QCOMPARE(late.frame(15).state.vehicles[0].frames[11], plain.frame(12).state.vehicles[0].frames[11]);
  }

  void theValueEstimateIsNearTheDiscountedReturn() {
    // The submarine does not observe how far its goal is, so it can only guess when it will be paid.
    for (const auto& [name, stepsLeft, tolerance] :
         {std::tuple{"uuv", 20, 0.3}, {"swarm", 20, 0.1}, {"convoy", 400, 0.12}, {"search", 4, 0.1}}) {
      const Deployment deployment = Deployment::find(name, "", {});
      const double discount = Recipe::load(name).algorithm.settings.discount;
      double estimated = 0;
      double earned = 0;
      for (uint64_t seed = 0; seed < 8; ++seed) {
        const Recording recording = played(deployment, seed);
        const auto firstVehicleAt = [&](int step) -> const auto& {
          return recording.frame(step).state.vehicles[0];
        };
        int end = recording.length();
        while (firstVehicleAt(end).status == Status::Absent) --end;
        const int step = std::max(0, end - stepsLeft);
        estimated += *recording.frame(step).readouts[0].value;
        for (int later = step + 1; later <= end; ++later)
          earned += std::pow(discount, later - step - 1) * firstVehicleAt(later).reward;
      }
      VERIFY_NEAR(estimated / earned, 1, tolerance);
    }
  }

  void aFailureStageHoldsFailedValidationEpisodesAlone() {
    const RunFolder folder = runs_.trained("uuv", tiny());
    const auto policy = PolicyFile::read(folder.bestPolicy()).policies;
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

PILOTAGE_SUITE(RecordingTest)

}  // namespace pilotage

#include "recording_test.moc"
