#include "judge/contract.h"

#include "judge/deployment.h"
#include "judge/evaluation.h"
#include "policy/actor.h"
#include "support/runs.h"
#include "support/suite.h"

namespace pilotage {

class ContractTest : public QObject {
  Q_OBJECT

  static double successOf(const Deployment& deployment) {
    Workers workers(1);
    const auto& stage = deployment.scenario.stage();
    return Evaluation::run({stage, EpisodeUse::Test, 0, 100}, deployment.driver(*stage), workers).successRate();
  }

  static QString differences(const std::string& policy, const std::vector<std::string>& overrides) {
    const Deployment deployment = Deployment::find(policy, "", overrides);
    QString text;
    for (const Problem& problem : deployment.check(deployment.scenario.stage()))
      text += QString::fromStdString(problem.path + ": " + problem.message + "\n");
    return text;
  }

  ScratchRuns runs_;

 private Q_SLOTS:
  void theFirstStageBindsNoOther_data() {
    QTest::addColumn<QString>("changes");
    QTest::newRow("slow") << "vehicles.robot.dynamics.max_speed: 0.2";
    QTest::newRow("short-sighted") << "vehicles.robot.sensors: {lidar.range: 0.5, bearing.span: -100..100}";
  }

  void theFirstStageBindsNoOther() {
    QFETCH(QString, changes);
    const RunFolder run = runs_.trained(errand(
        {"curriculum.stages={first: {set: {" + changes.toStdString() + "}, promote: {steps: 1000}}, whole: {}}",
         "training.steps=60000"}));
    QVERIFY(successOf(Deployment::find(run.path(), "", {})) >= 0.9);
    QCOMPARE(differences(run.path(), {}), "");
  }

  void theControlsCoverEveryStageAndTheTableIsTheTests() {
    const Spaces spaces = errand({"curriculum={test: whole, stages: {whole: {promote: {steps: 9}}, fast: {set: "
                                  "{vehicles.robot.dynamics: {max_speed: 3, max_reverse: 1}}}}}"})
                              .scenario.spaces()[0];
    QCOMPARE(std::pair(spaces.controls[1].low, spaces.controls[1].high), std::pair(-1.0, 3.0));
    const Recipe gentle =
        Recipe::load("uuv", {"curriculum.stages.open_water.set={vehicles.submarine.actions.left.turn_deg: 5}"});
    VERIFY_NEAR(gentle.scenario.spaces()[0].actions[3].controls[0], 15 * kPi / 180, 1e-12);
  }

  void whatDiffersFromTrainingIsSaid() {
    VERIFY_CONTAINS(differences("uuv", {"task.step=0.5"}),
                    "task.step: the policy was trained with 1, and here it is 0.5");
    const std::string sonar = "vehicles.submarine.sensors.sonar.";
    VERIFY_CONTAINS(differences("uuv", {sonar + "range=30"}), "sonar.range: the policy was trained with 60");
    VERIFY_CONTAINS(differences("uuv", {sonar + "fov_deg=180"}), "sonar.fov_deg");
    VERIFY_CONTAINS(differences("uuv", {sonar + "scaling=log"}), "keeps its own, which is nearness");
    VERIFY_CONTAINS(differences("uuv", {"vehicles.submarine.sensors.bearing.value=heading"}), "bearing.value");
    VERIFY_CONTAINS(differences("uuv", {"vehicles.submarine.actions.left.turn_deg=5"}), "left.turn_deg");
    VERIFY_CONTAINS(differences("mine", {"vehicles.car.dynamics.max_speed=5"}), "'target_speed' within 0..3");
    QCOMPARE(differences("uuv", {sonar + "range=6e1", "world.obstacles.rocks.count=7"}), "");
    VERIFY_CONTAINS(errorOf([&] { differences("uuv", {sonar + "beams=9"}); }), "does not fit");
    for (const char* study : {"uuv", "mine", "swarm", "convoy", "search"}) QCOMPARE(differences(study, {}), "");
  }

  void anInputFarOutsideTrainingIsSaid() {
    const RunFolder run = runs_.trained(errand({"training.steps=64"}));
    VERIFY_CONTAINS(differences(run.path(), {"world.size=[40, 8]", "vehicles.robot.goal.x=30..31"}),
                    "sensors.distance: 'distance' reads");
    QCOMPARE(differences(run.path(), {"vehicles.robot.goal.x=10..11"}), "");
    // A span that was too narrow in training too is no difference.
    const RunFolder narrow =
        runs_.trained(errand({"training.steps=64", "vehicles.robot.sensors.distance.span=0..1"}));
    QCOMPARE(differences(narrow.path(), {"vehicles.robot.goal.x=10..11"}), "");
  }

  void aRunKeepsTheScalingOfThePolicyThatItStartsFrom() {
    const Recipe recipe = Recipe::load("uuv", {"vehicles.submarine.sensors.sonar.scaling=linear",
                                               "training={steps: 64, validation: {episodes: 20}}"});
    const RunFolder run = runs_.trained(recipe, Deployment::find("uuv", "", {}).policies);
    trainTo(*Run::resume(run, {1, 128}), INT64_MAX);
    QVERIFY(successOf(Deployment::find(run.lastPolicy(), "", {})) >= 0.95);
  }

  void aRunNeverEndsWithAWorseBestThanItsStart() {
    const auto start = Deployment::find("uuv", "", {}).policies;
    const RunFolder run = runs_.trained(
        Recipe::load("uuv", {"training={steps: 8000, learning_rate: 0.3, validation: {episodes: 20}}"}), start);
    QVERIFY(successOf(Deployment::find(run.lastPolicy(), "", {})) < 0.5);
    QVERIFY(PolicyFile::read(run.bestPolicy()).policies[0]->parameters == start[0]->parameters);
    const MetricTable table = run.readMetrics();
    QCOMPARE(table.rows[0][0], 0);
    QCOMPARE(table.rows[0][table.column("validation/success_rate")], run.readStatus().bestSuccessRate);
  }

  void noReturnIsTakenAsLidarsWriteIt() {
    const auto policy = Deployment::find("mine", "", {}).policies[0];
    const auto controlsFor = [&](float noReturn) {
      std::vector<float> observation(policy->spaces.observationSize(), 1);
      std::fill_n(observation.begin() + 12, 8, noReturn);
      std::fill_n(observation.begin() + 36 + 12, 8, noReturn);
      std::vector<float> controls(2);
      Actor(policy).act(observation, controls);
      return controls;
    };
    for (const float written : {30.0F, INFINITY, NAN}) QCOMPARE(controlsFor(written), controlsFor(10));
    QVERIFY(controlsFor(5) != controlsFor(10));
    QCOMPARE(controlsFor(-INFINITY), controlsFor(0));
  }
};

PILOTAGE_SUITE(ContractTest)

}  // namespace pilotage

#include "contract_test.moc"
