#include "judge/symmetry.h"

#include "config/document.h"
#include "config/shipped.h"
#include "judge/checks.h"
#include "support/suite.h"

namespace pilotage {

class SymmetryTest : public QObject {
  Q_OBJECT

  using Changes = std::vector<std::string>;

  /// The paths of the parts that are refused, joined by spaces.
  static QString refused(const std::string& scenario, Changes changes) {
    if (!changes.empty()) changes.insert(changes.begin(), "training.replay.mirror=true");
    QStringList paths;
    for (const Problem& problem : asymmetries(Recipe::load(scenario, changes))) {
      if (problem.severity == Severity::Error) paths << QString::fromStdString(problem.path);
    }
    return paths.join(' ');
  }

 private Q_SLOTS:
  void noShippedScenarioIsRefused() {
    for (const auto& [name, text] : shippedScenarios()) QCOMPARE(refused(name, {}), "");
    for (const char* example : {"rover", "boat", "bicycle"}) QCOMPARE(refused(example, {"training.seed=0"}), "");
  }

  void lopsidedTermsAreNamed() {
    for (const std::string term :
         {"yaw_rate * 0.1", "turn_rate > 1", "0.001 * heading_error", "y - prev_y", "sin(heading)", "prev_yaw_rate",
          "(travelled > 9) * yaw_rate", "success * heading_error", "contact * yaw_rate", "timeout * (yaw_rate > 0)",
          "time > 30 ? yaw_rate : 0", "(goal_distance < 1) * heading_error", "min(yaw_rate, 2)^2",
          "100 * speed + 0.1 * yaw_rate"}) {
      QVERIFY2(refused("rover", {"task.rewards.odd=" + term}) == "task.rewards.odd", term.c_str());
    }
    QCOMPARE(refused("mine", {"task.rewards.odd=slip"}), "task.rewards.odd");
    QCOMPARE(refused("boat", {"task.rewards.odd=sway"}), "task.rewards.odd");
    QCOMPARE(refused("swarm", {"task.rewards.odd=thrust_left"}), "task.rewards.odd");
    QCOMPARE(refused("rover", {"vehicles.rover.sensors.leaning={type: signal, value: yaw_rate}",
                               "task.rewards.odd=prev_leaning"}),
             "task.rewards.odd");
  }

  void evenTermsPass() {
    for (const std::string term :
         {"abs(yaw_rate)", "yaw_rate * heading_error", "x - prev_x", "cos(heading)", "abs(y - 4) > 1", "lidar_min",
          "abs(turn_rate - prev_turn_rate)", "1 / contact"}) {
      QVERIFY2(refused("rover", {"task.rewards.even=" + term}).isEmpty(), term.c_str());
    }
    QCOMPARE(refused("mine", {"task.rewards.even=cell_visits + slip * steer"}), "");
  }

  void twoPartsMayMirrorEachOther() {
    const std::string halves = "task.rewards={left: 'max(0, yaw_rate)', right: 'max(0, -yaw_rate)'}";
    QCOMPARE(refused("rover", {halves, "task.ends={north: {when: y > 7}, south: {when: y < 1}}"}), "");
    QCOMPARE(refused("rover", {halves, "task.rewards.odd=heading_error"}), "task.rewards.odd");
    QCOMPARE(refused("rover", {"task.ends={north: {when: y > 7}, south: {when: y < 1, result: success}}"}),
             "task.ends.north");
  }

  void theMirrorRunsTheWayThatTheTaskDoes() {
    const std::string northwards = "vehicles.rover={start: {x: 1..11, y: 0.6..1}, goal: {x: 1..11, y: 7..7.4}}";
    QCOMPARE(refused("rover", {northwards, "task.rewards.north=y - prev_y"}), "");
    QCOMPARE(refused("rover", {northwards, "task.rewards.east=x - prev_x"}), "task.rewards.east");
    QCOMPARE(refused("rover",
                     {northwards, "vehicles.rover.sensors.yaw={type: formula, value: heading, mirrored: negated}"}),
             "");
    QCOMPARE(refused("rover", {"vehicles.rover.start.y=1..3", "task.rewards.lane=-abs(y - 2)"}), "");
  }

  void lopsidedEndRulesAreNamed() {
    for (const std::string rule :
         {"{when: heading_error > 2.5}", "{when: y > 7}", "{when: contact && yaw_rate > 0, result: success}",
          "{when: heading_error > 0, at: time_limit, result: success}"}) {
      QVERIFY2(refused("rover", {"task.ends={replace: true, odd: " + rule + "}"}) == "task.ends.odd", rule.c_str());
    }
  }

  void wronglyDeclaredObservationsAreNamed() {
    const std::string sensors = "vehicles.rover.sensors.";
    QCOMPARE(refused("rover", {sensors + "bearing.mirrored=same"}), "vehicles.rover.sensors.bearing");
    QCOMPARE(refused("rover", {sensors + "distance.mirrored=negated"}), "vehicles.rover.sensors.distance");
    QCOMPARE(refused("rover", {sensors + "bearing.value=heading_error + 0.1"}), "vehicles.rover.sensors.bearing");
    QCOMPARE(refused("boat", {"vehicles.boat.sensors.drift_left.mirrored=same"}),
             "vehicles.boat.sensors.drift_left");
  }

  void lopsidedDynamicsAreNamed() {
    const std::string dynamics = "vehicles.bicycle.dynamics";
    for (const char* change : {".rates.heading=pace * tan(handlebar + 0.02)", ".controls.handlebar.mirrored=same",
                               ".rates.heading=pace * max(handlebar, -0.4)"})
      QCOMPARE(refused("bicycle", {dynamics + change}), "vehicles.bicycle.dynamics");
    QCOMPARE(refused("bicycle", {dynamics + ".states.lean={rate: handlebar, mirrored: same}"}),
             "vehicles.bicycle.dynamics.states.lean");
    QCOMPARE(refused("bicycle", {dynamics + ".states.lean={rate: handlebar, mirrored: negated, start: 0.5}"}), "");
    // A state that is not observed need not say how it mirrors.
    QCOMPARE(refused("bicycle", {dynamics + ".states.lean={rate: handlebar}", dynamics + ".rates.heading=lean",
                                 "vehicles.bicycle.sensors.motion=none"}),
             "");
  }

  void aLopsidedWorldAndNoiseAreFine() {
    QCOMPARE(
        refused("boat", {"world.flow={x: 0.01 * y, y: 1}", "world.obstacles.bank={x: 30, y: 70, radius: 9}",
                         "vehicles.boat={sensor_noise: 0.1, action_delay: 2, sensors: {radar: {dropout: 0.2}}}",
                         "vehicles.boat.goal.y=70", "vehicles.boat.dynamics.max_torque=50..150"}),
        "");
  }

  void everyTrainedStageIsSampled() {
    const std::string stage = "curriculum.stages.five_rocks";
    const std::string odd = stage + ".set={task.rewards.odd: turn}";
    const Problems problems = asymmetries(Recipe::load("uuv", {odd}));
    QCOMPARE(problems.size(), 1);
    VERIFY_CONTAINS(QString::fromStdString(problems[0].describe()), "(in stage 'five_rocks')");
    QCOMPARE(refused("uuv", {odd, stage + ".train=false"}), "");
  }

  void unevenActionsAreRefusedInTheTestStageAndToldOfInAnother() {
    const std::string softer = ".set={vehicles.submarine.actions.left.turn_deg: 10}";
    const Problems early = asymmetries(Recipe::load("uuv", {"curriculum.stages.one_rock" + softer}));
    QVERIFY(early.size() == 2 && !hasErrors(early));
    QCOMPARE(early[0].path, "vehicles.submarine.actions.left");
    const QString late = errorOf(
        [&] { throw ScenarioError(asymmetries(Recipe::load("uuv", {"curriculum.stages.traffic" + softer}))); });
    VERIFY_CONTAINS(late, "error");
    VERIFY_CONTAINS(late, "left");
  }

  void aStagesControlsMustHaveEvenLimits() {
    const std::string control = "vehicles.bicycle.dynamics.controls.handlebar";
    QCOMPARE(refused("bicycle", {"curriculum.stages={first: {set: {" + control +
                                 ".span: -0.5..0.3}, promote: {steps: 9}}, last: {}}"}),
             control.c_str());
  }

  void onlyAMirroredReplayNeedsSymmetry() {
    QCOMPARE(refused("rover", {"task.rewards.odd=yaw_rate", "training.replay.mirror=false"}), "");
    QCOMPARE(refused("rover", {"task.rewards.odd=yaw_rate", "training.algorithm=ppo"}), "");
  }

  void checkingReportsTheLineOfTheTerm() {
    const Problems problems = checkScenario(parseDocument(
        {"odd.yaml", "extend: rover\ntask:\n  rewards:\n    odd: yaw_rate\ntraining: {replay: {mirror: true}}"}));
    QVERIFY(hasErrors(problems));
    VERIFY_CONTAINS(QString::fromStdString(problems[0].describe()),
                    "odd.yaml:4: error: task.rewards.odd: this term is not symmetric");
  }
};

PILOTAGE_SUITE(SymmetryTest)

}  // namespace pilotage

#include "symmetry_test.moc"
