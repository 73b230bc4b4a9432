#include "drive/pilot.h"
#include "drive/recording.h"
#include "formats/onnx_export.h"
#include "judge/deployment.h"
#include "judge/evaluation.h"
#include "support/runs.h"
#include "support/suite.h"

namespace pilotage {

/// Several kinds of vehicle in one world, each with its own observations, rules and driver.
class KindsTest : public QObject {
  Q_OBJECT

  /// It crosses the errand's room along the top wall, with three inputs against the robot's seven.
  static constexpr const char* kCart =
      "vehicles.cart={body: {type: circle, radius: 0.2}, dynamics: {type: differential, max_speed: 2},"
      " start: {x: 1..2, y: 7}, goal: {x: 9..10, y: 7, radius: 0.5}, sensors: {"
      "way: {type: formula, value: heading_error, span: -3..3}, motion: {type: own_state}}}";

  static Evaluation tested(const Deployment& deployment) {
    const auto& stage = deployment.scenario.stage();
    Workers workers(1);
    return Evaluation::run({stage, EpisodeUse::Test, 0, 50}, deployment.driver(*stage), workers);
  }

  static WorldState lastState(const Deployment& deployment) {
    const auto& stage = deployment.scenario.stage();
    Recording recording(stage, 0, deployment.driver(*stage));
    recording.playTo(Recording::kLongest);
    return recording.frame(recording.length()).state;
  }

  static std::string outcomeOf(const WorldState& state, int agent) {
    const int outcome = state.vehicles[agent].outcome;
    return outcome < 0 ? "running" : state.episode->stage->task.outcomes[outcome].name;
  }

  ScratchRuns runs_;

 private Q_SLOTS:
  void twoKindsLearnWithNetworksOfTheirOwn() {
    const Deployment trained = Deployment::find(runs_.trained(errand({kCart})).path(), "", {});
    QCOMPARE(trained.policies.size(), 2);
    QCOMPARE(trained.policies[0]->spaces.frameSize(), 7);
    QCOMPARE(trained.policies[1]->spaces.frameSize(), 3);
    QVERIFY(tested(trained).successRate() > 0.9);
    const auto& stage = trained.scenario.stage();
    const std::string robot = exportOnnx(*trained.policies[0], *stage, stage->groups[0]);
    const std::string cart = exportOnnx(*trained.policies[1], *stage, stage->groups[1]);
    QVERIFY(robot.find("lidar") != std::string::npos && robot.find("\"way\"") == std::string::npos);
    QVERIFY(cart.find("lidar") == std::string::npos && cart.find("\"way\"") != std::string::npos);
    QCOMPARE(std::ranges::count(Pilot(trained.policies, stage, 1).inputs(), "ranges"), 0);
  }

  void aPlannerDrivesTheOtherKindWhileOneLearns() {
    const Deployment trained =
        Deployment::find(runs_.trained(errand({kCart, "vehicles.cart.driver=planner"})).path(), "", {});
    QCOMPARE(trained.policies.size(), 1);
    QCOMPARE(trained.policies[0]->spaces.frameSize(), 7);
    QVERIFY(tested(trained).successRate() > 0.9);
    QCOMPARE(outcomeOf(lastState(trained), 1), "goal");
  }

  void onlyTheFirstLearnersTeamDecidesTheOutcome() {
    const Node document = errand({kCart, "vehicles.cart.ends={gives_up: {when: time > 1}}"}).scenario.resolved;
    QCOMPARE(tested(Deployment::make("planner", document, {})).successRate(), 0.0);
    QCOMPARE(tested(Deployment::make("planner", document, {"vehicles.cart.team=rivals"})).successRate(), 1.0);
    QCOMPARE(tested(Deployment::make("planner", document, {"vehicles.cart.driver=idle"})).successRate(), 1.0);
  }

  void aMisspeltTeamGetsAWarning() {
    const Problems problems = errand({kCart, "vehicles={robot: {team: red}, cart: {team: rde}}"}).problems;
    VERIFY_CONTAINS(QString::fromStdString(problems.at(0).message), "did you mean 'red'?");
    QVERIFY(errand({kCart, "vehicles={robot: {team: red}, cart: {team: blue}}"}).problems.empty());
  }

  void aKindHasItsOwnRewardsAndEnds() {
    const Deployment deployment = Deployment::make(
        "planner", errand({kCart}).scenario.resolved,
        {"vehicles.cart={rewards: {alive: 2}, ends: {tired: {when: time > 0.45, result: success}}}"});
    const WorldState last = lastState(deployment);
    const std::vector<std::string>& terms = last.episode->stage->task.termNames;
    const size_t alive = std::ranges::find(terms, "cart/alive") - terms.begin();
    QCOMPARE(last.vehicles[1].earned.at(alive), 10.0);
    QCOMPARE(last.vehicles[0].earned.at(alive), 0.0);
    QCOMPARE(outcomeOf(last, 0), "goal");
    VERIFY_CONTAINS(QString::fromStdString(outcomeOf(last, 1)), "tired");
  }

  void aFrozenPolicyDrivesAsItDidAlone() {
    const RunFolder earlier = runs_.trained(errand());
    const Deployment beside = Deployment::make("idle", errand({kCart}).scenario.resolved,
                                               {"vehicles.robot.driver=" + earlier.path().string()});
    QCOMPARE(beside.scenario.spaces().size(), 1);
    QCOMPARE(outcomeOf(lastState(beside), 0), "goal");
    VERIFY_CONTAINS(errorOf([&] {
                      errand({kCart, "vehicles.cart.driver=" + earlier.path().string()});
                    }),
                    "vehicles.cart.driver");
    QVERIFY(beside.warnings.empty());
    const Problems differences = Deployment::make("idle", beside.scenario.resolved,
                                                  {"task.step=0.3", "vehicles.robot.sensors.lidar.range=2"})
                                     .warnings;
    QCOMPARE(differences.size(), 2);
    VERIFY_CONTAINS(QString::fromStdString(differences[0].message), "trained with 0.1, and here it is 0.3");
    VERIFY_CONTAINS(errorOf([&] { errand({"vehicles.robot.driver=planner"}); }), "no vehicle learns");
  }

  void aStoppedRunEndsWithTheSameWeights() {
    QTemporaryDir folder;
    const std::string file = folder.filePath("errand.yaml").toStdString();
    writeFile(file, kErrand);
    for (const char* driver : {"learner", "planner", "random"}) {
      const auto overrides = tiny({kCart, std::string("vehicles.cart.driver=") + driver});
      const Policies whole = PolicyFile::read(runs_.trained(file, overrides).lastPolicy()).policies;
      const Policies resumed = PolicyFile::read(runs_.interrupted(file, overrides).lastPolicy()).policies;
      QVERIFY2(std::ranges::equal(whole, resumed,
                                  [](const auto& a, const auto& b) { return a->parameters == b->parameters; }),
               driver);
    }
  }
};

PILOTAGE_SUITE(KindsTest)

}  // namespace pilotage

#include "kinds_test.moc"
