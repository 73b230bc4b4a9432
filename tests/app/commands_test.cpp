#include <csignal>

#include "program.h"
#include "support/drawn_map.h"
#include "support/suite.h"

namespace pilotage {

class CommandsTest : public QObject {
  Q_OBJECT

  ScratchRuns runs_;
  QTemporaryDir files_;

 private Q_SLOTS:
  void everyListedScenarioIsFreeOfProblems() {
    const QJsonArray names = Program({"list", "--json"}).json["scenarios"].toArray();
    QVERIFY(names.contains("uuv") && names.contains("uuv-paper"));
    for (const auto& name : names)
      QVERIFY2(Recipe::load(name.toString().toStdString()).problems.empty(), qPrintable(name.toString()));
  }

  void checkGivesFileLineAndPath() {
    const QString file = files_.filePath("my boat.yaml");
    writeFile(file.toStdString(), "extend: uuv\ntraining:\n  discont: 0.9\n");
    const Program check({"check", file, "--json"});
    QCOMPARE(check.status, 2);
    QCOMPARE(check.json["problems"][0]["line"].toInt(), 3);
    QCOMPARE(check.json["problems"][0]["path"].toString(), "training.discont");
    VERIFY_CONTAINS(check.errors,
                    "my boat.yaml:3: error: training.discont: unknown key 'discont'; did you mean 'discount'?");
    const Program warned({"check", "uuv", "--set", "curriculum.stages.one_rock.promote=none", "--json"});
    QCOMPARE(warned.status, 0);
    QCOMPARE(warned.json["problems"][0]["severity"].toString(), "warning");
  }

  void badUsageExitsWithTwo() {
    for (const QStringList& arguments :
         std::initializer_list<QStringList>{{"train"},
                                            {"train", "uvv"},
                                            {"trian"},
                                            {"train", "uuv", "--steps", "many"},
                                            {"resume", files_.path()},
                                            {"eval", "straight"},
                                            {"eval", "idle", "--scenario", "uuv", "--stage", "trafic"},
                                            {"scan", "uuv", "--pose", "1,2"}}) {
      const Program program(arguments);
      QVERIFY2(program.status == 2 && program.output.isEmpty() && !program.errors.isEmpty(),
               qPrintable(arguments.join(' ')));
    }
  }

  void scanReadsTheWalls() {
    const Program scan({"scan", "uuv", "--stage", "open_water", "--pose", "280,100,0", "--json"});
    QCOMPARE(scan.json["max_range"].toDouble(), 60.0);
    for (int beam = 0; beam < 11; ++beam) {
      const double angle = (beam - 5) * kPi / 18;
      VERIFY_NEAR(scan.json["angles"][beam].toDouble(), angle, 1e-9);
      VERIFY_NEAR(scan.json["ranges"][beam].toDouble(), 20 / std::cos(angle), 1e-4);
    }
  }

  void trainsEvaluatesAndRepeats() {
    const RunFolder first = runs_.next();
    const Program train(
        QStringList{"train", "uuv", "--out", pathOf(first), "--seed", "4", "--steps", "2e3", "--json"} +
        asOptions(tiny()));
    QCOMPARE(train.json["steps"].toInt(), 2000);
    QCOMPARE(train.json["run"].toString(), pathOf(first));
    QCOMPARE(Program({"resume", pathOf(first)}).status, 0);
    const Program again({"train", pathOf(first), "--json"});
    QVERIFY(weightsIn(RunFolder(again.json["run"].toString().toStdString())) == weightsIn(first));

    const QString table = files_.filePath("episodes.csv");
    const Program eval({"eval", pathOf(first), "--episodes", "12", "--out", table, "--json"});
    QCOMPARE(eval.json["episodes"].toInt(), 12);
    QCOMPARE(eval.json["success_interval"].toArray().size(), 2);
    QCOMPARE(MetricTable::parse(readFile(table.toStdString())).rows.size(), 12);
  }

  void aSignalCheckpointsAndStops() {
    for (const int signal : {SIGINT, SIGTERM}) {
      const RunFolder folder = runs_.next();
      QProcess process;
      process.start(PILOTAGE_PROGRAM,
                    QStringList{"train", "uuv", "--out", pathOf(folder), "--steps", "1e9"} + asOptions(tiny()));
      QTRY_VERIFY_WITH_TIMEOUT(folder.readMetrics().rows.size() > 3, 30'000);
      kill(static_cast<pid_t>(process.processId()), signal);
      QVERIFY(process.waitForFinished());
      QCOMPARE(process.exitCode(), 0);
      const int64_t steps = folder.readStatus().steps + 800;
      QVERIFY(steps > 2000);
      QCOMPARE(Program({"resume", pathOf(folder), "--steps", QString::number(steps)}).status, 0);
      QVERIFY(weightsIn(folder) ==
              weightsIn(runs_.trained("uuv", tiny({"training.steps=" + std::to_string(steps)}))));
    }
  }

  void importsAMapOrWritesNothing() {
    DrawnMap map;
    const QString out = QString::fromStdString(map.file("out.yaml"));
    const QString bad = QString::fromStdString(map.save("resolution: 0.1", "resolution: 0.003"));
    QCOMPARE(Program({"import-map", bad, "--out", out}).status, 2);
    QVERIFY(!QFile::exists(out));
    const QString good = QString::fromStdString(map.save());
    QCOMPARE(Program({"import-map", good, "--out", good}).status, 2);
    const Program imported({"import-map", good, "--out", out, "--start", "5,5", "--json"});
    QCOMPARE(imported.json["occupied"].toInt(), 560);
    QCOMPARE(imported.json["vertices"].toInt(), 4);
    VERIFY_NEAR(Program({"scan", out, "--pose", "12,5,0", "--json"}).json["ranges"][540].toDouble(), 7, 1e-3);
  }

  void aNanLossExitsWithOne() {
    const Program train(QStringList{"train", "uuv"} + asOptions(tiny({"training.learning_rate=1e20"})));
    QCOMPARE(train.status, 1);
    VERIFY_CONTAINS(train.errors, "checkpoint of step 0 is kept");
  }
};

PILOTAGE_SUITE(CommandsTest)

}  // namespace pilotage

#include "commands_test.moc"
