#include "drive/baselines.h"
#include "support/runs.h"
#include "support/suite.h"
#include "world/other_starts.h"

namespace pilotage {

class TeacherTest : public QObject {
  Q_OBJECT

  static std::vector<std::string> sparse(std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"task.rewards.progress=none", "vehicles.robot.goal.radius=0.3"});
    return more;
  }

  static Demonstrations byThePlanner(const Recipe& recipe, int count) {
    Workers workers(2);
    return demonstrate(recipe.scenario.stage(), baselines().at("planner"), 0, count, workers);
  }

  std::string saved(const Demonstrations& demonstrations) {
    const fs::path file = runs_.next().path().string() + ".json";
    writeDemonstrations(file, demonstrations);
    return "training.teacher.source=" + file.string();
  }

  static double firstValidation(const RunFolder& run) {
    const MetricTable metrics = run.readMetrics();
    return metrics.rows[0][metrics.column("validation/success_rate")];
  }

  ScratchRuns runs_;

 private Q_SLOTS:
  void headStartsFindARewardThatChanceDoesNot() {
    QVERIFY(runs_.trained(errand(sparse({"training.steps=60000"}))).readStatus().bestSuccessRate >= 0.9);
    QVERIFY(runs_.trained(errand(sparse({"training.steps=60000", "training.head_starts=false"})))
                .readStatus()
                .bestSuccessRate < 0.5);
  }

  void headStartsCountInNoFigure() {
    // Nothing learns, and from their own starts the robots cannot arrive in time.
    const RunFolder run =
        runs_.trained(errand({"task.max_steps=20", "training.learning_rate=0", "vehicles.robot.goal.radius=1"}));
    const MetricTable metrics = run.readMetrics();
    for (const MetricRow& row : metrics.rows) QVERIFY(!(row[metrics.column("success_rate")] > 0));
    QCOMPARE(metrics.rows.back()[metrics.column("outcome/goal")], 0.0);
    QVERIFY(metrics.rows.back()[metrics.column("head_start_reach")] > 0);
  }

  void aNearerStartIsThatNearAndTouchesNothing() {
    const auto stage = Recipe::load("swarm").scenario.stage();
    int moved = 0;
    for (uint32_t seed = 0; seed < 60; ++seed) {
      Random random(seed);
      World world;
      world.reset(stage, seed);
      const Episode& episode = *world.state().episode;
      const double share = random.uniform();
      const std::vector<Pose> starts = drawNearerStarts(world.state(), share, random);
      world.restartAt(starts);
      for (int agent = 0; agent < stage->agents(); ++agent) {
        QVERIFY(Physics().clearance(world.state(), agent, 10) > 0);
        QCOMPARE(starts[agent].yaw, episode.starts[agent].yaw);  // a point mass cannot turn
        if (starts[agent].position == episode.starts[agent].position) continue;
        ++moved;
        const Goal& goal = *episode.goals[agent];
        VERIFY_NEAR((starts[agent].position - goal.centre).length() - goal.radius,
                    share * ((episode.starts[agent].position - goal.centre).length() - goal.radius), 1e-9);
      }
    }
    QVERIFY(moved > 170);
  }

  void everyAlgorithmDoesAsItsTeacherBeforeItsFirstStep() {
    const std::string table =
        "vehicles.robot.actions={left: {turn_rate_deg: 90}, on: {target_speed: 1}, right: {turn_rate_deg: -90}}";
    for (const std::vector<std::string>& own :
         std::vector<std::vector<std::string>>{{"training.algorithm=sac"},
                                               {"training.algorithm=ddpg"},
                                               {"training.algorithm=dqn", table},
                                               {"training.algorithm=ppo"},
                                               {"training.algorithm=ppo", "training.ppo.memory=8", table}}) {
      std::vector<std::string> overrides = own;
      overrides.insert(overrides.end(),
                       {"training.teacher.source=planner", "training.steps=64", "training.validation.episodes=40"});
      QVERIFY2(firstValidation(runs_.trained(errand(overrides))) >= 0.8, own.back().c_str());
    }
  }

  void aTeacherThatNeverSucceedsIsNotImitated() {
    const auto run = Run::start(errand(tiny({"training.teacher={source: idle, episodes: 2}"})), runs_.next(), {1});
    VERIFY_CONTAINS(QString::fromStdString(run->takeNotices().at(0)), "never succeeds");
    QVERIFY(run->policies()[0]->parameters ==
            Run::start(errand(tiny()), runs_.next(), {1})->policies()[0]->parameters);
  }

  void aLessonHasTheRunsOwnSensorsAndRewards() {
    const Demonstrations shown = byThePlanner(errand(), 3);
    const Recipe other =
        errand({"vehicles.robot.sensors.lidar.beams=2", "task.rewards={progress: none, goal: 6 * success}"});
    const Lessons lessons = Lessons::from(shown, other.scenario, std::array{2.0});
    QCOMPARE(lessons.successes, 3);
    const Lesson& lesson = lessons.byGroup[0];
    QCOMPARE(lesson.size(), shown[0].actions.size() + shown[1].actions.size() + shown[2].actions.size());
    QCOMPARE(lesson[0].observations.size(), 4);
    QCOMPARE(lesson[1].observations, lesson[0].result.observations);
    for (const TaughtStep& step : lesson) QCOMPARE(step.result.rewards[0], step.result.ended[0] != 0 ? 3.0F : 0.0F);
  }

  void aTaughtRunResumesToTheSameWeightsWithoutTheFile() {
    const std::string source = saved(byThePlanner(errand(), 4));
    const Recipe recipe = errand(tiny({source, "training.replay.kind=prioritised"}));
    const RunFolder whole = runs_.trained(recipe);
    QVERIFY(weightsIn(whole) != weightsIn(runs_.trained(errand(tiny(
                                    {source, "training.replay.kind=prioritised", "training.teacher.share=0"})))));
    const RunFolder broken = runs_.next();
    {
      const auto run = Run::start(recipe, broken, {2});
      trainTo(*run, 200);
      run->checkpoint();
    }
    fs::remove(recipe.algorithm.settings.teacher.source);
    trainTo(*Run::resume(broken, {}), INT64_MAX);
    QVERIFY(weightsIn(broken) == weightsIn(whole));
    const RunFolder repeated = runs_.next();
    trainTo(*Run::start(recipe, repeated, Run::Start::repeating(whole)), INT64_MAX);
    QVERIFY(weightsIn(repeated) == weightsIn(whole));
  }

  void episodesOfAnotherTaskAreRefusedWithTheCause() {
    Demonstrations shown = byThePlanner(errand(), 2);
    const auto refusal = [&](const std::string& change) {
      const RunFolder folder = runs_.next();
      const QString error = errorOf([&] { Run::start(errand({saved(shown), change}), folder, {1}); });
      return folder.holdsRun() ? "it started" : error;
    };
    VERIFY_CONTAINS(refusal("vehicles.robot.dynamics.max_speed=0.5"), "do not end in 'goal' here");
    VERIFY_CONTAINS(refusal("vehicles.robot.actions={on: {target_speed: 1}}"), "here a policy has on");
    VERIFY_CONTAINS(refusal("vehicles.robot.count=2"), "another number of vehicles");
    shown[1].seed = episodeSeed(EpisodeUse::Test, 0, 5);
    VERIFY_CONTAINS(refusal("task.step=0.1"), "tests or validates");
  }

  void aRecordingTeachesOnlyIfARunCouldPlayItAgain() {
    const auto stage = errand().scenario.stage();
    const auto recorded = [&](uint64_t seed, const std::function<void(WorldState&)>& change) {
      Recording recording(stage, seed, baselines().at("planner"));
      recording.playTo(5);
      recording.changeAt(5, change);
      recording.playTo(Recording::kLongest);
      return Demonstration::of(recording);
    };
    QCOMPARE(
        Lessons::from({recorded(Demonstration::seedOf(0, 0), {})}, errand().scenario, std::array{1.0}).successes,
        1);
    VERIFY_CONTAINS(errorOf([&] { recorded(3, {}); }), "tests policies");
    VERIFY_CONTAINS(errorOf([&] {
                      recorded(Demonstration::seedOf(0, 0),
                               [](WorldState& state) { state.vehicles[0].pose.position.y += 1; });
                    }),
                    "was changed");
  }
};

PILOTAGE_SUITE(TeacherTest)

}  // namespace pilotage

#include "teacher_test.moc"
