#include "config/shipped.h"
#include "scenario/reference.h"
#include "support/runs.h"
#include "support/suite.h"

namespace pilotage {

class CompositionTest : public QObject {
  Q_OBJECT

  static std::vector<std::string> brief(const std::string& training) {
    return tiny({"training={ppo: {rollout: 16, sequence: 4}, curiosity: {width: 16, features: 8}}",
                 "task.max_steps=40", "training=" + training});
  }

  ScratchRuns runs_;

 private Q_SLOTS:
  void everyScenarioTrainsWithEveryAlgorithmOrSaysWhyNot() {
    for (const auto& entry : shippedScenarios()) {
      const bool hasTable = Recipe::load(entry.first).scenario.stage()->kinds[0].actions.size() > 1;
      for (const std::string algorithm : {"dqn", "sac", "ddpg", "maddpg", "ppo"}) {
        const std::vector<std::string> overrides =
            brief("{steps: 640, replay: {updates: every_step}, algorithm: " + algorithm + "}");
        if (algorithm == "dqn" && !hasTable) {
          VERIFY_CONTAINS(errorOf([&] { Recipe::load(entry.first, overrides); }),
                          "add a table under the vehicle's 'actions'");
          continue;
        }
        const RunFolder folder = runs_.next();
        const auto run = Run::start(Recipe::load(entry.first, overrides), folder, {1});
        const std::vector<float> untrained = run->policies()[0]->parameters;
        trainTo(*run, INT64_MAX);
        QVERIFY2(weightsIn(folder) != untrained, (entry.first + " with " + algorithm).c_str());
      }
    }
  }

  void aResumedRunEndsWithTheSameWeights_data() {
    QTest::addColumn<QString>("scenario");
    QTest::addColumn<QString>("training");
    for (const char* kind : {"uniform", "recent", "recent_dual", "prioritised"}) {
      QTest::newRow(kind) << "convoy"
                          << QString("{replay: {kind: %1, recent: {pool_size: 40, admits: both}}}").arg(kind);
    }
    QTest::newRow("SAC as published") << "mine-paper"
                                      << "{sac: {value_network: true, learn_entropy_weight: true}}";
    QTest::newRow("MADDPG") << "swarm"
                            << "{team: each, ddpg: {twin_critics: true, target_noise: 0.2}}";
    QTest::newRow("PPO with memory and curiosity") << "search"
                                                   << "{ppo: {memory: 8}, curiosity: {strength: 0.02, batch: 100}}";
    QTest::newRow("PPO for a team") << "swarm"
                                    << "{algorithm: ppo, team: joint}";
  }

  void aResumedRunEndsWithTheSameWeights() {
    QFETCH(QString, scenario);
    QFETCH(QString, training);
    const std::vector<std::string> overrides = brief(training.toStdString());
    QVERIFY(readFile(runs_.trained(scenario.toStdString(), overrides).lastPolicy()) ==
            readFile(runs_.interrupted(scenario.toStdString(), overrides).lastPolicy()));
  }

  void pairsThatCannotWorkSayWhatToChange() {
    const std::string table = "vehicles.uav.actions={on: {thrust_ahead: 10}, left: {thrust_left: 10}}";
    VERIFY_CONTAINS(errorOf([&] {
                      Recipe::load("swarm", {table, "training={algorithm: dqn, team: joint}"});
                    }),
                    "use 'shared' or 'each'");
    VERIFY_CONTAINS(errorOf([&] {
                      Recipe::load("swarm", {table, "training.algorithm=dqn"});
                    }),
                    "'left' has no mirror image");
    VERIFY_CONTAINS(errorOf([&] { Recipe::load("mine", {"training.replay.size=1e9"}); }), "make this smaller");
  }

  void aFormulaThatFailsStopsTheRunCleanly() {
    const RunFolder folder = runs_.next();
    auto run = Run::start(Recipe::load("uuv", tiny({"task.rewards.risky=1 / (time - 9)"})), folder, {2});
    VERIFY_CONTAINS(errorOf([&] { trainTo(*run, INT64_MAX); }),
                    "task.rewards.risky: the formula gave inf at time 9 s");
    run.reset();
    QCOMPARE(Run::resume(folder, {})->status().steps, 0);
  }

  void theReferencePageIsCurrent() {
    QVERIFY2(readFile(SOURCE_FOLDER "/docs/reference.md") == scenarioReference(),
             "run: ./run reference > docs/reference.md");
  }
};

PILOTAGE_SUITE(CompositionTest)

}  // namespace pilotage

#include "composition_test.moc"
