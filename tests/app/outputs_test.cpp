#include <fcntl.h>
#include <unistd.h>

#include "compare/own_files.h"
#include "compare/sweep.h"
#include "config/document.h"
#include "program.h"
#include "support/suite.h"

namespace pilotage {

class OutputsTest : public QObject {
  Q_OBJECT

  QString at(const QString& name) const { return files_.filePath(name); }
  fs::path path(const QString& name) const { return at(name).toStdString(); }

  Program evalInto(const QString& out, const QStringList& more = {}) const {
    return Program(QStringList{"eval", "idle", "--scenario", at("child.yaml"), "--episodes", "1", "--out", out} +
                   more);
  }

  ScratchRuns runs_;
  QTemporaryDir files_;
  RunFolder run_ = runs_.next();

 private Q_SLOTS:
  void initTestCase() {
    writeFile(path("base.yaml"), "extend: rover\ntask: {max_steps: 3}\n");
    writeFile(path("middle.yaml"), "extend: base.yaml\n");
    writeFile(path("child.yaml"), "extend: middle.yaml\n");
    run_ = runs_.trained("uuv", tiny({"training.steps=16"}));
  }

  void noInputIsReplacedByAnyOfItsNames() {
    fs::create_symlink("base.yaml", path("soft.csv"));
    fs::create_hard_link(path("middle.yaml"), path("hard.csv"));
    fs::create_directory(path("inner"));
    for (const char* name : {"child.yaml", "inner/../middle.yaml", "soft.csv", "hard.csv"}) {
      const std::string before = readFile(path(name));
      const Program program = evalInto(at(name), {"--force"});
      QCOMPARE(program.status, 2);
      VERIFY_CONTAINS(program.errors, "an input of this command");
      QCOMPARE(readFile(path(name)), before);
    }
    fs::copy(run_.bestPolicy(), path("policy.csv"));
    VERIFY_CONTAINS(Program({"record", at("policy.csv"), "--out", at("policy.csv")}).errors, "an input");
  }

  void noOutputReplacesAnother() {
    fs::create_symlink("model.onnx", path("trace.csv"));
    const Program program({"export", "uuv", "--out", at("model.onnx"), "--trace", at("trace.csv")});
    QCOMPARE(program.status, 2);
    VERIFY_CONTAINS(program.errors, "another output");
    QVERIFY(!fs::exists(path("model.onnx")));
    QCOMPARE(Program({"compare", pathOf(run_), "--out", at("t.csv"), "--out", at("./t.csv")}).status, 2);
  }

  void anotherScenarioTakesForceAndAResultDoesNot() {
    for (const char* name : {"other.yaml", "no ending"}) {
      writeFile(path(name), "extend: uuv\n");
      VERIFY_CONTAINS(evalInto(at(name)).errors, "--force");
      QCOMPARE(readFile(path(name)), "extend: uuv\n");
    }
    QCOMPARE(evalInto(at("no ending"), {"--force"}).status, 0);
    QCOMPARE(evalInto(at("no ending")).status, 0);
  }

  void aRunKeepsItsOwnFiles() {
    const std::string metrics = readFile(run_.metricsFile());
    QCOMPARE(evalInto(QString::fromStdString(run_.metricsFile()), {"--force"}).status, 2);
    QCOMPARE(readFile(run_.metricsFile()), metrics);
    QCOMPARE(Program({"train", "uuv", "--steps", "16", "--out", pathOf(run_) + "/milestones/"}).status, 2);
    fs::create_directory_symlink(run_.path(), path("linked"));
    fs::create_symlink(run_.testFile(), path("not yet.csv"));
    for (const fs::path& own : {path("linked/status.json"), path("not yet.csv"), run_.milestones() / "a.csv"})
      VERIFY_CONTAINS(errorOf([&] { refuseOwnFile(own); }), "belongs to the run");
    QCOMPARE(evalInto(pathOf(run_) + "/episodes.csv").status, 0);
  }

  void aSweepKeepsItsOwnFiles() {
    const Sweep sweep = Sweep::prepare(path("sweep"), {loadShipped("uuv")});
    for (const char* own : {"sweep.json", "table.csv", "1/scenario.yaml", "1/seed-0", "1/seed-0/metrics.csv"})
      VERIFY_CONTAINS(errorOf([&] { refuseOwnFile(sweep.folder() / own); }), "belongs to the sweep");
    QCOMPARE(evalInto(at("sweep/episodes.csv")).status, 0);
  }

  void aFailedWriteToStandardOutputIsAnError() {
    const auto full = [] { ::dup2(::open("/dev/full", O_WRONLY), STDOUT_FILENO); };
    for (const char* command : {"list", "reference", "--help"}) QCOMPARE(Program({command}, full).status, 1);
    const Program closed({"list", "--json"}, [] { ::close(STDOUT_FILENO); });
    QCOMPARE(closed.status, 1);
    VERIFY_CONTAINS(closed.errors, "standard output");
  }
};

PILOTAGE_SUITE(OutputsTest)

}  // namespace pilotage

#include "outputs_test.moc"
