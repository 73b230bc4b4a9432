#include "support/runs.h"
#include "support/suite.h"

namespace pilotage {

class StoppingTest : public QObject {
  Q_OBJECT

  /// The number of the validation, one every 100 steps, at which a rule first stops.
  static std::pair<int, Ending> firstStop(const std::function<Score(int)>& scoreAt, int64_t patience = 500,
                                          bool inLastStage = true) {
    StopRule rule(patience);
    for (int number = 1; number <= 100; ++number) {
      if (const Ending ending = rule.judge(int64_t{100} * number, scoreAt(number), inLastStage);
          ending != Ending::None)
        return {number, ending};
    }
    return {0, Ending::None};
  }

  static Recipe quick(std::vector<std::string> more = {}) {
    more.insert(more.begin(),
                "training={hidden: [32, 32], validation: {every: 8000, episodes: 30}, stop: {patience: 24000}}");
    return Recipe::compile(openErrand(more));
  }

  ScratchRuns runs_;

 private Q_SLOTS:
  void theCeilingTakesThreeValidationsInARow() {
    QCOMPARE(firstStop([](int n) { return Score{n == 3 ? 0.9 : 1, 1}; }, 5000), std::pair(6, Ending::Ceiling));
    QCOMPARE(firstStop([](int) { return Score{1, 1}; }, 500, false), std::pair(6, Ending::Flat));
    QCOMPARE(firstStop([](int) { return Score{0.98, 1}; }, 1500), std::pair(6, Ending::Flat));
  }

  void aReturnThatStillRisesKeepsItGoing() {
    QCOMPARE(firstStop([](int n) { return Score{1, 0.1 * std::min(n, 10)}; }), std::pair(12, Ending::Ceiling));
    QCOMPARE(firstStop([](int n) { return Score{0, 0.02 * n}; }), std::pair(0, Ending::None));
  }

  void aLongRunWaitsLonger() {
    QCOMPARE(firstStop([](int n) { return Score{0.02 * std::min(n, 4), 0}; }), std::pair(9, Ending::Flat));
    QCOMPARE(firstStop([](int n) { return Score{0.02 * std::min(n, 40), 0}; }), std::pair(60, Ending::Flat));
  }

  void theStopComesAtTheSameStepAcrossResumes() {
    const Recipe recipe = quick({"task.rewards.progress=none"});
    const RunFolder unbroken = runs_.trained(recipe);
    const RunStatus status = unbroken.readStatus();
    QCOMPARE(status.ending, Ending::Ceiling);
    VERIFY_CONTAINS(QString::fromStdString(status.whyItEnded()), "ceiling");

    const RunFolder broken = runs_.next();
    Run::start(recipe, broken, {2});
    for (int64_t stop = 3000; !broken.readStatus().finished(); stop += 7000) {
      const auto run = Run::resume(broken, {});
      trainTo(*run, stop);
      run->checkpoint();
    }
    QCOMPARE(broken.readStatus().steps, status.steps);
    QVERIFY(weightsIn(broken) == weightsIn(unbroken));

    QVERIFY(Run::resume(unbroken, {})->finished());
    trainTo(*Run::resume(unbroken, {0, status.steps + 32'000}), INT64_MAX);
    QCOMPARE(unbroken.readStatus().steps, status.steps + 32'000);
    QCOMPARE(unbroken.readStatus().ending, Ending::Steps);
  }

  void aRunThatCannotLearnStopsAsFlat() {
    const RunStatus status =
        runs_.trained(quick({"training.learning_rate=0", "training.head_starts=false"})).readStatus();
    QCOMPARE(status.ending, Ending::Flat);
    QCOMPARE(status.steps, 32'000);
  }

  void givenStepsAreAllUsed() {
    const RunStatus status =
        runs_.trained(quick({"training.learning_rate=0", "training.steps=48000"})).readStatus();
    QCOMPARE(status.steps, 48'000);
    QCOMPARE(status.whyItEnded(), "");
  }

  void aRunWithinItsWarmUpSaysThatItLearnedNothing() {
    for (const std::string algorithm : {"sac", "ppo"}) {
      const auto trained = [&](int steps) {
        return runs_.trained(errand({"training.algorithm=" + algorithm, fmt::format("training.steps={}", steps)}));
      };
      const RunFolder run = trained(4096);
      VERIFY_CONTAINS(QString::fromStdString(run.readStatus().whyItEnded()), "learned nothing");
      const RunFolder longer = trained(5500);
      QVERIFY(longer.readStatus().hasLearned);
    }
  }
};

PILOTAGE_SUITE(StoppingTest)

}  // namespace pilotage

#include "stopping_test.moc"
