#include "compare/comparison.h"
#include "compare/sweep.h"
#include "judge/deployment.h"
#include "judge/evaluation.h"
#include "support/runs.h"
#include "support/suite.h"

namespace pilotage {

/// The files under tests/stored were written by the release that brought each format. They never change.
class StoredTest : public QObject {
  Q_OBJECT

  static fs::path stored(const char* name) { return fs::path(SOURCE_FOLDER "/tests/stored/1") / name; }

  ScratchRuns runs_;

 private Q_SLOTS:
  void theScenarioCompilesWhole() {
    const Recipe recipe = Recipe::load(stored("scenario.yaml"));
    QVERIFY(recipe.problems.empty());
    QCOMPARE(recipe.scenario.stages.size(), 2);
    QCOMPARE(recipe.scenario.spaces()[0].frameSize(), 8);
  }

  void thePolicyPlaysAsItDid() {
    const Deployment deployment = Deployment::find(stored("policy.safetensors"), "", {});
    const auto& stage = deployment.scenario.stage();
    Workers workers(1);
    const Evaluation trial = Evaluation::run({stage, EpisodeUse::Test, 0, 100}, deployment.driver(*stage), workers);
    VERIFY_NEAR(trial.successRate(), 1.0, 0.011);
  }

  void theRunResumesWithItsHistory() {
    const RunFolder run = runs_.next();
    fs::copy(stored("run"), run.path(), fs::copy_options::recursive);
    const MetricTable before = run.readMetrics();
    const int64_t steps = run.readStatus().steps;
    trainTo(*Run::resume(run, {0, steps + 4000}), INT64_MAX);
    const MetricTable after = run.readMetrics();
    for (size_t column = 0; column < before.columns.size(); ++column)
      QCOMPARE(after.rows.at(before.rows.size() - 1).at(after.column(before.columns[column])),
               before.rows.back()[column]);
    QCOMPARE(run.readStatus().stageName, "cluttered");
    QVERIFY(after.rows.back()[after.column("validation/success_rate")] > 0.6);
  }

  void theRunKeepsTheSettingsThatItBeganWith() {
    const RunFolder folder = runs_.next();
    fs::copy(stored("run"), folder.path(), fs::copy_options::recursive);
    const auto run = Run::resume(folder, {});
    const LearnerSettings& settings = run->recipe().algorithm.settings;
    QVERIFY(!settings.headStarts && settings.averageSteps == 0 && settings.replay.holdSteps == 1);
    QVERIFY(!run->recipe().plan.stopsByItself && run->choices().empty());
    QCOMPARE(run->policies()[0]->rewardUnit, 1.0);
    QVERIFY(run->policies()[0]->parameters == weightsIn(RunFolder(stored("run"))));
  }

  /// That release had one network for all kinds, whose inputs were the union of theirs.
  void aRunWithTwoKindsPlaysAndResumes() {
    const RunFolder run = runs_.next();
    fs::copy(stored("two-kinds"), run.path(), fs::copy_options::recursive);
    const Deployment deployment = Deployment::find(run.path(), "", {});
    QCOMPARE(deployment.policies.size(), 1);
    const auto& stage = deployment.scenario.stage();
    Workers workers(1);
    QVERIFY(Evaluation::run({stage, EpisodeUse::Test, 0, 100}, deployment.driver(*stage), workers).successRate() >
            0.95);
    const int64_t steps = run.readStatus().steps;
    trainTo(*Run::resume(run, {0, steps + 2000}), INT64_MAX);
    QVERIFY(run.readStatus().steps >= steps + 2000);
  }

  void aSweepWithTwoKindsGoesOnAsItBegan() {
    const fs::path folder = runs_.next().path();
    fs::copy(stored("two-kinds-sweep"), folder, fs::copy_options::recursive);
    const Sweep sweep = Sweep::prepare(folder, {.document = loadDocument(stored("two-kinds.yaml")), .seeds = 2});
    QVERIFY(sweep.work(1, {64}, [] { return false; }));
    QCOMPARE(sweep.run(1).readStatus().threads, 2);  // all that its 8 worlds have tasks for
    QCOMPARE(PolicyFile::read(sweep.run(1).bestPolicy()).policies.size(), 1);
  }

  void theSweepIsDoneAndCanBeCompared() {
    QVERIFY(Sweep::open(stored("sweep")).missing().empty());
    const RunRecords runs = RunShelf().read({stored("sweep")});
    QCOMPARE(Group::of(runs).at(0).scores(Measure::find(runs, "success")).size(), 1);
  }
};

PILOTAGE_SUITE(StoredTest)

}  // namespace pilotage

#include "stored_test.moc"
