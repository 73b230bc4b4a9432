#include "drive/world_batch.h"
#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

/// How episodes end, and what the vehicles and the learner are then told.
class EndingTest : public QObject {
  Q_OBJECT

  inline static const std::string kPaidForResults = "task.rewards={won: 10 * success, lost: -failure}";

  /// Three hulls abreast, at y = 30, 50 and 70.
  static World abreast(const std::string& task, const std::string& more = "title=Test") {
    return squareWith(
        {"vehicles.hull={count: 3, start: {y: 30..70, lane_jitter: 0}}", kPaidForResults, "task=" + task, more});
  }

  static WorldBatch batchOf(const std::string& task) {
    return {compileScene(parseDocument({"square.yaml", kOpenSquare}), {"task=" + task}).stages, 1, 0,
            [](double) { return 0; }};
  }

  static const StepBatch& advance(WorldBatch& worlds) {
    Workers workers(1);
    worlds.step(workers, [] {});
    return worlds.batch(0);
  }

 private Q_SLOTS:
  void aRuleAtTheTimeLimitWaitsForItAndStillCutsShort() {
    World world = squareWith(
        {kPaidForResults, "task={max_steps: 5, ends: {lasted: {when: 1, result: success, at: time_limit}}}"});
    stepWith(world, {0}, 9);
    QCOMPARE(world.result().steps, 5);
    QCOMPARE(world.result().outcome().name, "lasted");
    QCOMPARE(world.result().episodeReturn, 10.0);
    QCOMPARE(world.state().vehicles[0].status, Status::Truncated);
  }

  void runningOutOfTimeIsNotPaidAsAFailure() {
    World world = squareWith({kPaidForResults, "task.max_steps=5"});
    stepWith(world, {0}, 9);
    QVERIFY(!world.result().outcome().success);
    QCOMPARE(world.result().episodeReturn, 0.0);
  }

  void aTeamsFailureOutranksItsSuccessAndIsPaidToAll() {
    for (const std::string rules :
         {"{good: {when: y < 40, result: success, ends: team}, bad: {when: y > 60, ends: team}}",
          "{good: {when: y > 60, result: success, ends: team}, bad: {when: y < 40, ends: team}}"}) {
      World world = abreast("{ends: " + rules + "}");
      stepWith(world, {0, 0, 0});
      QCOMPARE(world.result().outcome().name, "bad");
      QCOMPARE(world.state().vehicles[1].reward, -1.0);
      QCOMPARE(world.state().vehicles[1].status, Status::Terminated);
    }
  }

  void aSharedRewardIsTheMeanOfThoseStillThere() {
    World world = abreast(
        "{shared_reward: true, max_steps: 2, rewards: {place: y}, report: {place: y}, ends: {gone: {when: y > "
        "60}}}");
    stepWith(world, {0, 0, 0}, 2);
    VERIFY_NEAR(world.state().vehicles[0].reward, 40, 1e-6);
    QCOMPARE(world.state().vehicles[2].reward, 0.0);
    VERIFY_NEAR(world.result().figures[0], 50, 1e-6);
  }

  void aFinishedVehicleIsNeitherNearNorInTheWay() {
    World world = abreast("{report: {apart: nearest_teammate}, ends: {gone: {when: y < 60 && y > 40 && time < 2}}}",
                          "vehicles.hull={start: {heading_deg: -90}, dynamics: {speed: 2}}");
    stepWith(world, {0, 0, 0}, 2);
    VERIFY_NEAR(signalOf(world, "nearest_teammate", 2), 40, 1e-4);
    stepWith(world, {0, 0, 0}, 11);
    VERIFY_NEAR(signalOf(world, "y", 2), 70 - 26, 1e-4);
  }

  void allHaveArrivedOnlyOnceTheLastHas() {
    World world = squareWith({"vehicles.hull.goal={x: 30, y: 50, radius: 8.5}",
                              "vehicles.late={start: {x: 20, y: 80, heading_deg: 0}, goal: {x: 30, y: 80, radius: "
                              "1}, dynamics: {speed: 2}}",
                              "task.ends.together={when: all_arrived, result: success}"});
    stepWith(world, {0, 0}, 20);
    QCOMPARE(world.result().steps, 5);
    QCOMPARE(signalOf(world, "x", 0), 25.0);
  }

  void aLiveEditCutsEpisodesShortWithoutEndingTheirValue() {
    WorldBatch worlds = batchOf("{}");
    worlds.replaceStages(compileScene(parseDocument({"square.yaml", kOpenSquare})).stages);
    const StepBatch& step = advance(worlds);
    QCOMPARE(step.status[0], Status::Truncated);
    VERIFY_NEAR(step.lastObservations[1], 79, 1e-4);
    VERIFY_NEAR(step.observations[1], 80, 1e-4);
  }

  void anEmergencyMarksItsStepsAlone() {
    WorldBatch worlds = batchOf("{emergency: {when: time == 2}}");
    for (const int expected : {0, 1, 0}) QCOMPARE(advance(worlds).emergency[0], expected);
  }
};

PILOTAGE_SUITE(EndingTest)

}  // namespace pilotage

#include "ending_test.moc"
