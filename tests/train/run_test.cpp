#include "base/csv.h"
#include "drive/baselines.h"
#include "judge/deployment.h"
#include "judge/evaluation.h"
#include "support/runs.h"
#include "support/suite.h"

namespace pilotage {

class RunTest : public QObject {
  Q_OBJECT

  /// The submarine, changing stage on the way.
  static std::vector<std::string> staged(const std::string& more = "title=Test") {
    return tiny(
        {"curriculum.stages.open_water.promote={success_rate: none, steps: 1000}", "task.max_steps=60", more});
  }

  static std::vector<std::string> rowsWithoutTime(const RunFolder& folder) {
    const MetricTable table = folder.readMetrics();
    std::vector<std::string> lines;
    for (MetricRow row : table.rows) {
      row[table.column("seconds")] = 0;
      lines.push_back(MetricTable::rowLine(row));
    }
    return lines;
  }

  ScratchRuns runs_;

 private Q_SLOTS:
  void theSeedAloneDecidesTheWeights() {
    const std::vector<float> weights = weightsIn(runs_.trained("uuv", staged()));
    QVERIFY(weights == weightsIn(runs_.trained("uuv", staged(), 3)));
    QVERIFY(weights == weightsIn(runs_.trained("uuv", staged("training.validation.every=400"))));
    QVERIFY(weights != weightsIn(runs_.trained("uuv", staged("training.seed=1"))));
  }

  void anInterruptedRunEndsAsOneLeftAlone() {
    const RunFolder whole = runs_.trained("uuv", staged());
    const RunFolder broken = runs_.interrupted("uuv", staged());
    QVERIFY(readFile(whole.lastPolicy()) == readFile(broken.lastPolicy()));
    QVERIFY(readFile(whole.bestPolicy()) == readFile(broken.bestPolicy()));
    QCOMPARE(rowsWithoutTime(broken), rowsWithoutTime(whole));
    QCOMPARE(readJournal(broken.journalFile()).size(), 1);
    QCOMPARE(readJournal(broken.journalFile())[0].stage, "one_rock");
  }

  void theOperationsOfAGpuLearnAsTheFusedPathDoes() {
    for (const char* algorithm : {"dqn", "sac", "maddpg", "ppo"}) {
      const Recipe recipe = Recipe::load(
          algorithm == std::string("maddpg") ? "swarm" : "uuv",
          tiny({std::string("training.algorithm=") + algorithm, "training.ppo={rollout: 16, memory: 4}"}));
      const auto weightsOn = [&](const std::string& device, int steps) {
        Workers workers(1);
        Trainer trainer(recipe, workers, device);
        while (trainer.steps() < steps) trainer.advance(0);
        return trainer.learners().snapshot()[0]->parameters;
      };
      const auto distance = [fused = weightsOn(kCpu, 500)](const std::vector<float>& other) {
        return std::transform_reduce(fused.begin(), fused.end(), other.begin(), 0.0, std::plus(),
                                     [](float a, float b) { return std::abs(a - b); });
      };
      QVERIFY2(distance(weightsOn("cpu:0", 500)) < 0.02 * distance(weightsOn(kCpu, 0)), algorithm);
    }
  }

  void aShortRunIsTheStartOfALongOne() {
    const RunFolder extended = runs_.trained("uuv", staged("training.steps=1700"));
    trainTo(*Run::resume(extended, {.steps = 4000}), INT64_MAX);
    QVERIFY(weightsIn(extended) == weightsIn(runs_.trained("uuv", staged())));
  }

  void aLossThatTurnsNanKeepsTheLastGoodCheckpoint() {
    const RunFolder folder = runs_.next();
    auto run = Run::start(Recipe::load("uuv", tiny({"training.learning_rate=1e20"})), folder, {});
    trainTo(*run, 200);
    run->checkpoint();
    const std::string checkpoint = readFile(folder.checkpointFile());
    VERIFY_CONTAINS(errorOf([&] { trainTo(*run, 4000); }), "NaN");
    run.reset();
    QVERIFY(readFile(folder.checkpointFile()) == checkpoint);
    QVERIFY(folder.readStatus().diverged);
    QCOMPARE(Run::resume(folder, {})->status().steps, 208);
  }

  void aFolderIsNeverTakenOver() {
    const RunFolder folder = runs_.next();
    const auto start = [&] { return Run::start(Recipe::load("uuv", tiny()), folder, {}); };
    auto run = start();
    VERIFY_CONTAINS(errorOf([&] { Run::resume(folder, {}); }), "being trained");
    VERIFY_CONTAINS(errorOf([&] { folder.remove(); }), "being trained");
    run.reset();
    VERIFY_CONTAINS(errorOf(start), "already holds a run");
    writeFile(folder.path() / "thesis.tex", "mine");
    folder.remove();
    QCOMPARE(readFile(folder.path() / "thesis.tex"), "mine");
    writeFile(folder.scenarioFile(), "mine");
    VERIFY_CONTAINS(errorOf(start), "would overwrite");
  }

  void aDamagedPolicyIsRefused() {
    const RunFolder folder = runs_.trained("uuv", tiny({"training.steps=16"}));
    const std::string good = readFile(folder.lastPolicy());
    Random random(6);
    for (int trial = 0; trial < 150; ++trial) {
      std::string bad = good;
      const int place = trial < 60 ? trial : random.below(static_cast<int>(good.size()));
      bad[place] = static_cast<char>(bad[place] ^ (1 << random.below(8)));
      writeFile(folder.lastPolicy(), trial % 10 == 9 ? good.substr(0, place) : bad);
      QVERIFY_THROWS_EXCEPTION(InputError, PolicyFile::read(folder.lastPolicy()));
    }
  }

  void aRunCanStartFromAPolicy() {
    const RunFolder source = runs_.trained("uuv", tiny());
    const auto policy = PolicyFile::read(source.lastPolicy()).policies;
    QVERIFY(Run::start(Recipe::load("uuv", tiny()), runs_.next(), {1, policy})->policies()[0]->parameters ==
            policy[0]->parameters);
    VERIFY_CONTAINS(errorOf([&] {
                      Run::start(Recipe::load("uuv"), runs_.next(), {1, policy});
                    }),
                    "another network");
    const Deployment other = Deployment::find(source.path(), "uuv", {"vehicles.submarine.sensors.sonar.beams=9"});
    VERIFY_CONTAINS(errorOf([&] { other.driver(*other.scenario.stage()); }), "sensor 'sonar' of 11 values");
  }

  void evaluationIsTheSameOnAnyNumberOfThreads() {
    const Scenario scenario = Recipe::load("uuv").scenario;
    const auto evaluate = [&](const char* driver, const char* stage, int threads) {
      Workers workers(threads);
      return Evaluation::run({scenario.stage(stage), EpisodeUse::Test, 0, 200}, baselines().at(driver), workers);
    };
    QCOMPARE(evaluate("random", "", 1).toCsv(), evaluate("random", "", 3).toCsv());
    QCOMPARE(evaluate("straight", "open_water", 2).successRate(), 1.0);
    QVERIFY(evaluate("straight", "", 2).successRate() < 0.1);
  }

  void theIntervalIsWilsons() {
    Evaluation evaluation;
    const auto stage = Recipe::load("uuv").scenario.stage();
    for (int i = 0; i < 263; ++i) evaluation.results.push_back({stage, 0, 1, i < 81 ? 1 : 0});
    // The first example of Newcombe (1998), "Two-sided confidence intervals for the single proportion".
    VERIFY_NEAR(evaluation.successInterval()[0], 0.2553, 1e-4);
    VERIFY_NEAR(evaluation.successInterval()[1], 0.3662, 1e-4);
  }

  void textStaysTextInCsv() {
    QCOMPARE(csvText("=1+1"), "'=1+1");
    QCOMPARE(splitCsvLine(csvText("a,\"b\"") + ",2"), (std::vector<std::string>{"a,\"b\"", "2"}));
  }
};

PILOTAGE_SUITE(RunTest)

}  // namespace pilotage

#include "run_test.moc"
