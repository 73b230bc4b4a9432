#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/runs.h"
#include "support/suite.h"

namespace pilotage {

/// All training here is in child processes, so that this one has no threads when it forks.
class KillTest : public QObject {
  Q_OBJECT

  /// It checkpoints so often that many kills land within a write.
  static pid_t trainInChild(const Recipe& recipe, const RunFolder& folder, int ready) {
    const pid_t child = fork();
    if (child != 0) return child;
    const QString error = errorOf([&] {
      const auto run = folder.holdsRun() ? Run::resume(folder, {}) : Run::start(recipe, folder, {2});
      close(ready);
      for (int round = 1; !run->finished(); ++round) {
        run->advance();
        if (round % 8 == 0) run->checkpoint();
      }
    });
    std::fputs(qPrintable(error), stderr);
    _exit(error.isEmpty() ? 0 : 1);
  }

  /// Returns the child's status. The wait counts from when it trains, or from its birth if `early`.
  static int trainFor(const Recipe& recipe, const RunFolder& folder, std::optional<int> microseconds,
                      bool early = false) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return -1;
    const pid_t child = trainInChild(recipe, folder, ends[1]);
    close(ends[1]);
    char nothing = 0;
    if (!early && read(ends[0], &nothing, 1) != 0) return -1;
    close(ends[0]);
    if (microseconds) {
      std::this_thread::sleep_for(std::chrono::microseconds(*microseconds));
      kill(child, SIGKILL);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return status;
  }

  static std::string metricsWithoutTimes(const RunFolder& folder) {
    std::string text;
    for (MetricRow row : folder.readMetrics().rows) {
      row[1] = 0;
      text += MetricTable::rowLine(row);
    }
    return text;
  }

  ScratchRuns runs_;

 private Q_SLOTS:
  void aKilledRunEndsAsOneLeftAlone_data() {
    QTest::addColumn<QString>("scenario");
    QTest::addColumn<QString>("settings");
    QTest::newRow("DQN") << "uuv"
                         << "training.replay.kind=prioritised";
    QTest::newRow("SAC") << "convoy"
                         << "task.max_steps=50";
    QTest::newRow("DDPG") << "rover"
                          << "training.algorithm=ddpg";
    QTest::newRow("MADDPG") << "swarm"
                            << "training.team=each";
    QTest::newRow("PPO") << "search"
                         << "training={ppo: {rollout: 16, memory: 4}, curiosity: {strength: 0.1, batch: 64}}";
  }

  void aKilledRunEndsAsOneLeftAlone() {
    QFETCH(QString, scenario);
    QFETCH(QString, settings);
    const Recipe recipe =
        Recipe::load(scenario.toStdString(), tiny({settings.toStdString(), "training.steps=16000"}));
    const RunFolder alone = runs_.next();
    QCOMPARE(trainFor(recipe, alone, std::nullopt), 0);
    Random random(8);
    for (int kills = 0; kills < 24;) {
      const RunFolder hit = runs_.next();
      for (int status = SIGKILL; status != 0; kills += status == SIGKILL ? 1 : 0) {
        const bool early = hit.holdsRun() && random.chance(0.2);
        status = trainFor(recipe, hit, kills < 24 ? std::optional(random.below(25'000)) : std::nullopt, early);
        QVERIFY(status == 0 || status == SIGKILL);
      }
      QVERIFY(readFile(hit.lastPolicy()) == readFile(alone.lastPolicy()));
      QVERIFY(readFile(hit.bestPolicy()) == readFile(alone.bestPolicy()));
      QCOMPARE(metricsWithoutTimes(hit), metricsWithoutTimes(alone));
      QVERIFY(hit.readStatus().finished());
    }
  }
};

PILOTAGE_SUITE(KillTest)

}  // namespace pilotage

#include "kill_test.moc"
