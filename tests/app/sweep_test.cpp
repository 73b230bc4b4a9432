#include <csignal>

#include "base/csv.h"
#include "compare/slurm.h"
#include "config/document.h"
#include "config/edits.h"
#include "config/yaml.h"
#include "program.h"
#include "support/suite.h"
#include "window_driver.h"

namespace pilotage {

class SweepTests : public QObject {
  Q_OBJECT

  static QString textOf(const QString& file) { return QString::fromStdString(readFile(file.toStdString())); }

  QStringList sweep(const QString& folder, const QStringList& more,
                    const std::vector<std::string>& overrides = {}) const {
    return QStringList{"sweep", "uuv", "--out", files_.filePath(folder), "--episodes", "10", "--json"} +
           asOptions(tiny(overrides)) + more;
  }

  ScratchRuns runs_;
  QTemporaryDir files_;

 private Q_SLOTS:
  void oneFailureStopsNoOtherAndARerunDoesOnlyWhatIsMissing() {
    const QStringList vary{"--vary", "training.learning_rate=0.001,1e30"};
    const Program first(sweep("mixed", vary + QStringList{"--seeds", "1"}));
    QCOMPARE(first.status, 1);
    QCOMPARE(first.json["runs"][0]["state"].toString(), "done");
    VERIFY_CONTAINS(first.json["runs"][1]["cause"].toString(), "no longer a finite number");
    VERIFY_CONTAINS(textOf(files_.filePath("mixed/report.html")), "no longer a finite number");
    VERIFY_CONTAINS(textOf(files_.filePath("mixed/table.tex")), "no interval (one seed)");
    QCOMPARE(first.json["groups"][1]["scores"].toArray(), QJsonArray{0});
    QCOMPARE(first.json["groups"][1]["diverged"].toInt(), 1);

    const RunFolder done(first.json["runs"][0]["run"].toString().toStdString());
    const auto written = fs::last_write_time(done.path());
    const Program second(sweep("mixed", vary + QStringList{"--seeds", "2"}));
    QCOMPARE(second.json["groups"][0]["name"].toString(), "learning_rate=0.001");
    QCOMPARE(second.json["groups"][0]["scores"].toArray().size(), 2);
    QVERIFY(fs::last_write_time(done.path()) == written);
    QVERIFY(weightsIn(RunFolder(second.json["runs"][2]["run"].toString().toStdString())) ==
            weightsIn(runs_.trained("uuv", tiny({"training.seed=1"}))));

    const Program other(sweep("mixed", vary, {"training.discount=0.5"}));
    QCOMPARE(other.status, 2);
    VERIFY_CONTAINS(other.errors, "holds another sweep");
  }

  void aSweepOfTheDefaultAlgorithmIsFinishedByTheSameCommand() {
    const QString file = files_.filePath("plain.yaml");
    writeFile(file.toStdString(), emitYaml(withoutValue(loadShipped("rover"), "training.algorithm")));
    const QStringList arguments =
        sweep("plain", {"--seeds", "2", "--steps", "16"}).replaceInStrings(QRegularExpression("^uuv$"), file);
    QCOMPARE(Program(arguments).status, 0);
    // Pilotage 0.2.0 stored the other value, in another place.
    const QString stored = files_.filePath("plain/1/scenario.yaml");
    VERIFY_CONTAINS(textOf(stored), "use_actions: false");
    writeFile(stored.toStdString(), textOf(stored)
                                        .remove("  use_actions: false\n")
                                        .replace("\ntask:\n", "\ntask:\n  use_actions: true\n")
                                        .toStdString());
    QVERIFY(QDir(files_.filePath("plain/1/seed-1")).removeRecursively());
    const Program again(arguments);
    QCOMPARE(again.status, 0);
    QCOMPARE(again.json["groups"][0]["scores"].toArray().size(), 2);
  }

  void aBadSettingIsRefusedBeforeAnythingRuns() {
    const Program program(sweep("bad", {"--vary", "training.discount=0.9,7"}));
    QCOMPARE(program.status, 2);
    QVERIFY(!QFileInfo::exists(files_.filePath("bad")));
  }

  void anInterruptedSweepGoesOnFromItsCheckpoints() {
    const QStringList arguments = sweep("long", {"--seeds", "2", "--steps", "400000"});
    QProcess process;
    process.start(PILOTAGE_PROGRAM, arguments);
    const RunFolder run(files_.filePath("long/1/seed-0").toStdString());
    QVERIFY(QTest::qWaitFor([&] { return run.readMetrics().rows.size() > 3; }, 60'000));
    process.terminate();
    QVERIFY(process.waitForFinished(60'000) && process.exitCode() == 1);
    QVERIFY(run.readStatus().steps > 0 && !run.readStatus().finished());
    QCOMPARE(Program(arguments).status, 0);
    QVERIFY(run.readStatus().finished());
  }

  void namesStayPlainText() {
    const std::vector<std::string> names{"=1+1", "<b>x</b>", "a_b%", "$(x); y"};
    const QString out = files_.filePath("names");
    QStringList arguments{"compare", "--out",      out + ".csv", "--out",     out + ".html",
                          "--out",   out + ".tex", "--out",      out + ".svg"};
    for (const std::string& name : names) {
      const RunFolder run = runs_.trained("uuv", tiny({"title=" + name, "training.steps=100"}));
      run.writeLabel({name, {}});
      arguments << pathOf(run);
    }
    QCOMPARE(Program(arguments).status, 0);
    const std::vector<std::string> row = splitCsvLine(textOf(out + ".csv").section('\n', 1, 1).toStdString());
    QVERIFY(row.front() == "'=1+1" && row.back() == "'=1+1");
    for (const char* ending : {".html", ".svg"})
      QVERIFY(textOf(out + ending).contains("&lt;b&gt;x&lt;/b&gt;") && !textOf(out + ending).contains("<b>"));
    for (const char* text : {R"(\textless{}b\textgreater{}x)", R"(a\_b\%)", R"(\$(x); y)"})
      VERIFY_CONTAINS(textOf(out + ".tex"), text);

    for (const std::string& name : {std::string("$(x); y"), std::string("it's `x` a_b%\n=1+1")}) {
      const Sweep named =
          Sweep::prepare(files_.filePath(QString::fromStdString(name)).toStdString(), {loadShipped("uuv")});
      makeFolder(named.folder() / "slurm");
      QProcess shell;
      shell.start("env",
                  {"SLURM_ARRAY_TASK_ID=0", "sh", "-c", QString::fromStdString(slurmScript(named, {"/bin/echo"}))});
      shell.waitForFinished();
      QCOMPARE(readFile(named.folder() / "slurm/0.log"),
               "sweep-task " + named.folder().string() + " 0 --threads 1\n");
    }
  }

  void everyStudyIsReproducedOnATinyBudget_data() {
    QTest::addColumn<QStringList>("choice");
    for (const char* study : {"uuv", "swarm", "convoy", "search"}) QTest::newRow(study) << QStringList{study};
    // A swing needs several returns, and these stages set their own length of episode.
    QTest::newRow("mine") << QStringList{"mine", "--set", "training.steps=24000"};
    QTest::newRow("search as published") << QStringList{"search", "--paper"};
  }

  void everyStudyIsReproducedOnATinyBudget() {
    QFETCH(QStringList, choice);
    const Program program(QStringList{"reproduce", "--out", files_.filePath(QTest::currentDataTag()), "--seeds",
                                      "1", "--episodes", "2", "--json"} +
                          asOptions(tiny({"task.max_steps=20", "training.steps=2000", "training.log_every=320",
                                          "training.ppo.rollout=16"})) +
                          choice);
    QVERIFY2(program.status == 0, qPrintable(program.errors));
    QVERIFY(program.json["claims"].toArray().size() >= 3);
    for (const auto& claim : program.json["claims"].toArray()) {
      QCOMPARE(claim.toObject()["verdict"].toString(), "undecided");
      VERIFY_CONTAINS(claim.toObject()["ours"].toString(), "(one seed)");
    }
  }

  void aMissingDeviceIsAClearError() {
    const Program program({"train", "uuv", "--device", "cuda:99", "--out", files_.filePath("gpu")});
    QCOMPARE(program.status, 2);
    VERIFY_CONTAINS(program.errors, "cuda:99");
    QVERIFY(!QFileInfo::exists(files_.filePath("gpu")));
  }

  void theWindowQueuesASweepAndFollowsIt() {
    WindowDriver ui;
    ui.press(Qt::CTRL | Qt::Key_5);
    ui.picture("compare-empty");
    ui.click("New Sweep…");
    ui.at<QComboBox>("Scenario").setCurrentText("uuv");
    const bool forPicture = !qEnvironmentVariableIsEmpty("PILOTAGE_PICTURES");
    QTest::keyClicks(&ui.at<QLineEdit>("Steps"), forPicture ? "" : "20000");
    QTest::keyClicks(&ui.at<QLineEdit>("Path 1"), "training.discount");
    QTest::keyClicks(&ui.at<QLineEdit>("Values 1"), "0.9, 2");
    ui.at<QSpinBox>("Seeds").setValue(forPicture ? 4 : 2);
    ui.click("Add to Queue");
    VERIFY_CONTAINS(ui.find<QLabel>([](QLabel& label) { return label.objectName() == "fault"; }).text(),
                    "training.discount");
    ui.at<QLineEdit>("Values 1").setText("0.9, 0.99");
    ui.click("Add to Queue");
    const CompareWorkspace& compare = ui.window.compare();
    QVERIFY(compare.sweeping());
    QTRY_VERIFY_WITH_TIMEOUT(!compare.sweeping() && compare.report().table.rows.size() == 2 &&
                                 compare.report().table.rows[1].improvement &&
                                 compare.report().table.rows[1].improvement->interval,
                             200'000);
    QCOMPARE(compare.report().table.rows[1].name, "discount=0.99");
    QCOMPARE(compare.report().table.measure.key, "success");
    ui.picture("compare", 1500);
    for (const auto& [name, start] : {std::pair("figure.png", "\x89PNG"), {"figure.pdf", "%PDF"}}) {
      ui.click("Save Figure…");
      ui.answerFileDialog(files_.filePath(name).toStdString());
      QVERIFY(readFile(files_.filePath(name).toStdString()).starts_with(start));
    }
  }
};

PILOTAGE_SUITE(SweepTests)

}  // namespace pilotage

#include "sweep_test.moc"
