#include "config/document.h"
#include "config/shipped.h"
#include "judge/checks.h"
#include "support/runs.h"
#include "support/suite.h"

namespace pilotage {

class SteeringTest : public QObject {
  Q_OBJECT

  using Event = JournalEntry::Event;

  static std::vector<std::string> settings(const QString& algorithm, const std::string& more = "title=Test") {
    return tiny(
        {"training={ppo: {rollout: 16}, replay: {kind: prioritised}, algorithm: " + algorithm.toStdString() + "}",
         "task.max_steps=50", more});
  }

  /// Each is done at a multiple of 500 steps. With `resumes`, the run is reopened before each.
  RunFolder steered(const QString& algorithm, bool resumes) {
    const auto edit = [&](const std::string& change) {
      return JournalEntry{.event = Event::Edit,
                          .scenario = Recipe::load("uuv", settings(algorithm, change)).resolvedText()};
    };
    const Journal steering{{.event = Event::Promote},
                           {.event = Event::Hold},
                           edit("task.rewards.extra=-0.01"),
                           {.event = Event::Demote},
                           edit("curriculum.stages.open_water=none"),
                           {.event = Event::Release}};
    RunFolder folder = runs_.next();
    auto run = Run::start(Recipe::load("uuv", settings(algorithm)), folder, {});
    for (size_t i = 0; i < steering.size(); ++i) {
      trainTo(*run, static_cast<int64_t>(500 * (i + 1)));
      run->advance({steering[i]});
      if (!resumes) continue;
      run->advance();
      run.reset();
      run = Run::resume(folder, {});
    }
    trainTo(*run, INT64_MAX);
    return folder;
  }

  static QString warningsFor(const char* scenario, const std::string& change) {
    QString text;
    for (const Problem& problem : checkScenario(withOverrides(loadShipped(scenario), {change})))
      text += QString::fromStdString(problem.describe()) + "\n";
    return text;
  }

  ScratchRuns runs_;

 private Q_SLOTS:
  void aSteeredRunRepeatsAndResumes_data() {
    QTest::addColumn<QString>("algorithm");
    for (const char* name : {"dqn", "ppo"}) QTest::newRow(name) << name;
  }

  void aSteeredRunRepeatsAndResumes() {
    QFETCH(QString, algorithm);
    const RunFolder first = steered(algorithm, false);
    QCOMPARE(readJournal(first.journalFile()).size(), 6);
    QCOMPARE(first.readStatus().stageName, "one_rock");
    QVERIFY(first.readMetrics().column("reward/extra") > 0);
    QVERIFY(weightsIn(first) != weightsIn(runs_.trained("uuv", settings(algorithm))));
    QVERIFY(weightsIn(first) == weightsIn(steered(algorithm, true)));

    const RunFolder again = runs_.next();
    auto run = Run::start(Recipe::compile(RunScenario(first.path()).start()), again, Run::Start::repeating(first));
    trainTo(*run, 1700);
    run.reset();
    trainTo(*Run::resume(again, {}), INT64_MAX);
    QVERIFY(readFile(again.lastPolicy()) == readFile(first.lastPolicy()));
    QCOMPARE(readFile(again.journalFile()), readFile(first.journalFile()));
  }

  void anEditToTheRewardRetiresTheReplay() {
    const auto lossAfter = [&](const std::string& change) {
      const auto run = Run::start(Recipe::load("uuv", tiny({"task.rewards.flood=1000", "training.reward_unit=1"})),
                                  runs_.next(), {});
      trainTo(*run, 990);
      run->advance({{.event = Event::Edit, .scenario = Recipe::load("uuv", tiny({change})).resolvedText()}});
      trainTo(*run, 2010);
      const MetricTable table = run->folder().readMetrics();
      return table.rows.back()[table.column("loss/q")];
    };
    QVERIFY(lossAfter("task.rewards.flood=0") < 100);
    QVERIFY(lossAfter("task.rewards.flood=1000") > 1e6);
  }

  void onlySomeChangesCanBeLive() {
    const Recipe recipe = Recipe::load("uuv");
    const auto reason = [&](const std::string& change) {
      return QString::fromStdString(recipe.whyNotLive(Recipe::load("uuv", {change})));
    };
    QCOMPARE(reason("world.obstacles.rocks.count=9") + reason("training.seed=4"), "");
    VERIFY_CONTAINS(reason("vehicles.submarine.sensors.sonar.beams=9"), "sonar");
    VERIFY_CONTAINS(reason("vehicles.submarine.actions={left: {turn_deg: 10}, right: {turn_deg: -10}}"), "actions");
    VERIFY_CONTAINS(reason("training.discount=0.9"), "training");
  }

  void samplingFindsWhatCompilingCannot() {
    VERIFY_CONTAINS(warningsFor("rover", "world.obstacles.shelf.width=8"),
                    "warning: vehicles.rover.goal: in a sampled episode the goal is unreachable");
    VERIFY_CONTAINS(warningsFor("rover", "world.obstacles={crates: none, shelf: {width: 7.5}}"),
                    "passage narrower than the vehicle");
    VERIFY_CONTAINS(warningsFor("rover", "task.max_steps=20"), "time runs out");
    VERIFY_CONTAINS(warningsFor("mine-base", "world.layout.roadways.siding.width=0.3"),
                    "roadways.siding: this passage is narrower");
    VERIFY_CONTAINS(warningsFor("uuv", "task.ends.goal=none"), "open_water.promote: this rule can never fire");
    VERIFY_CONTAINS(warningsFor("rover", "task.rewards.time=-0.5"), "task.rewards: crashing at once beats trying");
    VERIFY_CONTAINS(warningsFor("rover", "vehicles.rover.start={x: 6, y: 4}"),
                    "error: vehicles.rover.start: there is no room");
  }

  void noShippedRecipeHasAProblem() {
    for (const auto& entry : shippedScenarios()) {
      if (!entry.first.ends_with("-base")) QCOMPARE(warningsFor(entry.first.c_str(), "title=Test"), "");
    }
  }
};

PILOTAGE_SUITE(SteeringTest)

}  // namespace pilotage

#include "steering_test.moc"
