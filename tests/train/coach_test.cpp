#include "coach/coach.h"

#include <fmt/ranges.h>

#include "coach/settings_search.h"
#include "support/runs.h"
#include "support/suite.h"

namespace pilotage {

class CoachTest : public QObject {
  Q_OBJECT

  Diagnosis diagnosed(const Recipe& recipe) {
    Workers workers(2);
    return diagnoseRun(runs_.trained(recipe), workers);
  }

  static std::vector<std::string> listOf(const QStringList& texts) {
    std::vector<std::string> list(texts.size());
    std::ranges::transform(texts, list.begin(), &QString::toStdString);
    return list;
  }

  ScratchRuns runs_;

 private Q_SLOTS:
  void theFirstFindingIsTheCause_data() {
    QTest::addColumn<QStringList>("fault");
    QTest::addColumn<QString>("words");
    QTest::addColumn<QString>("edit");
    const auto row = [](const char* cause, const QStringList& fault, const char* words, const char* edit) {
      QTest::newRow(cause) << fault << words << edit;
    };
    const QString noProgress = "task.rewards.progress=none";
    const QString stages =
        "curriculum.stages={first: {promote: %1}, second: {set: {vehicles.robot.goal.radius: 0.4}}}";
    row("no_success: default", {"task.ends.goal={replace: true, when: arrived}"}, "counts as a failure",
        "task.ends.goal.result=success");
    row("planner_fails: radians", {"vehicles.robot.dynamics.max_turn_rate_deg=2"}, "turns too slowly",
        "max_turn_rate_deg=115");
    row("planner_fails: rule", {"task.ends.lost={when: goal_distance > 3}"}, "'lost' stops even the planner",
        "task.ends.lost=none");
    row("no_success: none", {"task.ends.goal=none"}, "no end rule", "result: success");
    row("time_limit", {"task.max_steps=40"}, "from 40 to", "task.max_steps=");
    row("planner_fails", {"world.obstacles.dam={type: box, length: 0.5, width: 30, x: 6, y: 4}"}, "take 'dam' away",
        "world.obstacles.dam=none");
    row("run_into",
        {"world.obstacles.bar={type: box, length: 3, width: 5, x: 6, y: 4, motion: {speed: 12, length: 5, "
         "direction_deg: 90}}"},
        "'bar' runs into", "world.obstacles.bar");
    row("warm_up", {"training.steps=2000"}, "learned nothing", "training.steps=");
    row("stage_never_passed", {stages.arg("{return: 100}")}, "'first' is never passed", "first.promote=");
    row("stage_passed_at_once", {stages.arg("{success_rate: 0}")}, "'first' is passed at once", "first.promote=");
    row("failing_pays: crash", {"task.rewards.time=-1"}, "Crashing pays better", "task.rewards.time=none");
    row("failing_pays: stand", {"task.rewards.wear=-2 * speed - 2 * abs(yaw_rate) - 50 * contact"},
        "Standing still pays better", "task.rewards.wear=none");
    row("failing_pays: circle", {"task.rewards.spin=yaw_rate"}, "Circling pays better", "task.rewards.spin=none");
    row("drowning_term", {"task.rewards.noise=300 * sin(1e5 * x + 7e4 * y + 3e4 * heading)"}, "'noise' drowns",
        "task.rewards.noise=");
    row("span: overflows", {"vehicles.robot.sensors.distance.value=1e4 * goal_distance"},
        "'distance' is far outside", "distance.span=");
    row("span: squashed", {"vehicles.robot.sensors.bearing.span=-1e5..1e5"}, "'bearing' is all but constant",
        "bearing.span=");
    row("goal_unseen: none", {"vehicles.robot.sensors={bearing: none, distance: none}"}, "where its goal is",
        "heading_error");
    row("goal_unseen: stuck", {"vehicles.robot.sensors={bearing: {value: 0 * heading_error}, distance: none}"},
        "where its goal is", "heading_error");
    const QString posts = "world.obstacles.posts={count: 9, radius: 0.4, x: 3.5..8, spacing: 0.9}";
    row("blind: none", {posts, "vehicles.robot.sensors.lidar=none"}, "what it hits", "type: range");
    row("blind: short", {posts, "vehicles.robot.sensors.lidar.range=0.25"}, "what it hits", "type: range");
    row("blind: radians", {posts, "vehicles.robot.sensors.lidar.fov_deg=3.14"}, "covers only 3.14", "fov_deg=180");
    row("setting", {"training.learning_rate=1e-6"}, "learning_rate is so low", "training.learning_rate=");
    row("nothing_pays", {noProgress, "vehicles.robot.goal.radius=0.1", "training.head_starts=false"},
        "never reached", "prev_goal_distance");
    row("unfinished", {"training.steps=5200"}, "too short", "stop.by_itself=true");
    row("flat",
        {"training.replay.steps_per_update=1e4", "training.stop={by_itself: true, patience: 8000}",
         "training.validation.every=4000", "training.head_starts=false"},
        "long been flat", "steps_per_update=");
  }

  void theFirstFindingIsTheCause() {
    QFETCH(QStringList, fault);
    QFETCH(QString, words);
    QFETCH(QString, edit);
    const Diagnosis diagnosis = diagnosed(errand(listOf(QStringList{"training.validation.episodes=20"} + fault)));
    QVERIFY2(!diagnosis.advice.empty(), diagnosis.summary.c_str());
    const Advice& first = diagnosis.advice[0];
    VERIFY_CONTAINS(QString::fromStdString(first.message), words);
    QCOMPARE(QString::fromStdString(first.cause), QString(QTest::currentDataTag()).section(':', 0, 0));
    VERIFY_CONTAINS(QString::fromStdString(fmt::format("{}", fmt::join(first.edits, " "))), edit);
  }

  void itsEditsMendTheRun() {
    const std::vector<std::string> fault{"task.rewards={progress: none, distance: -goal_distance}",
                                         "training.validation={every: 10000, episodes: 30}"};
    const Diagnosis diagnosis = diagnosed(errand(fault));
    const RunFolder mended = runs_.trained(
        Recipe::compile(withOverrides(errand(fault).scenario.resolved, diagnosis.advice.at(0).edits)));
    QVERIFY(mended.readStatus().bestSuccessRate >= 0.95);
    Workers workers(1);
    QVERIFY(diagnoseRun(mended, workers).advice.empty());
  }

  void aValueThatAStageOverridesIsEditedThere() {
    const Diagnosis diagnosis = diagnosed(errand(tiny({"curriculum.stages={only: {set: {task.max_steps: 30}}}"})));
    QVERIFY(diagnosis.advice.at(0).edits.at(0).starts_with("curriculum.stages.only.set.task.max_steps="));
  }

  void aConstantInputIsNamedAfterTheLikelierCauses() {
    const Diagnosis diagnosis =
        diagnosed(errand({"vehicles.robot.sensors.slip={type: formula, value: x - x}", "training.steps=5200"}));
    QCOMPARE(diagnosis.advice.size(), 2);
    QCOMPARE(diagnosis.advice[1].cause, "constant_input");
    QCOMPARE(diagnosis.advice[1].edits.at(0), "vehicles.robot.sensors.slip=none");
  }

  void aFallFromTheBestIsACollapse() {
    const RunFolder run =
        runs_.trained(errand({"training.validation={every: 5000, episodes: 20}", "training.average_steps=0"}));
    MetricTable metrics = run.readMetrics();
    std::string text = MetricTable::headerLine(metrics.columns);
    for (MetricRow& row : metrics.rows) {
      if (row[0] > 24'000) row[metrics.column("validation/success_rate")] = 0.1;
      text += MetricTable::rowLine(row);
    }
    writeFile(run.metricsFile(), text);
    Workers workers(1);
    QCOMPARE(diagnoseRun(run, workers).advice.at(0).cause, "collapse");
  }

  void aShortRunOfAShippedScenarioIsOnlyCalledShort() {
    for (const char* name : {"uuv", "swarm", "search", "convoy", "rover", "boat", "bicycle"}) {
      for (const Advice& advice : diagnosed(Recipe::load(name, tiny())).advice)
        QVERIFY2(advice.cause == "unfinished", (name + (": " + advice.message) + " " + advice.evidence).c_str());
    }
  }

  void aSearchReplacesSettingsThatCannotLearn() {
    const Node document = openErrand({"training.learning_rate=1e-7"});
    QElapsedTimer clock;
    clock.start();
    const SettingsSearch found = SettingsSearch::run(document, {.seconds = kSanitized ? 200.0 : 8});
    QVERIFY(kSanitized || clock.elapsed() < 12'000);
    QVERIFY2(found.confirmed && found.ofWinner.successRate > found.ofOwn.successRate + 0.2,
             found.describe().c_str());
    QVERIFY(Recipe::compile(withOverrides(document, found.winner)).algorithm.settings.learningRate.start > 1e-4);
    VERIFY_CONTAINS(errorOf([&] {
                      SettingsSearch::run(document, {1000, 1, [](double) { return false; }});
                    }),
                    "stopped");
  }
};

PILOTAGE_SUITE(CoachTest)

}  // namespace pilotage

#include "coach_test.moc"
