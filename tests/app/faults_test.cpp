#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include "policy/safetensors.h"
#include "program.h"
#include "support/suite.h"

namespace pilotage {

class FaultsTest : public QObject {
  Q_OBJECT

  /// Stopped at step 3008, with a checkpoint before that one, and steered between the two.
  RunFolder halfTrained() {
    RunFolder folder = runs_.next();
    const auto run = Run::start(Recipe::load("uuv", tiny()), folder, {1});
    trainTo(*run, 1000);
    run->checkpoint();
    trainTo(*run, 2992);
    run->advance({{.event = JournalEntry::Event::Promote}});
    return folder;
  }

  static void damage(const fs::path& file) {
    std::string bytes = readFile(file);
    bytes[bytes.size() / 2] ^= 1;
    writeFile(file, bytes);
  }

  bool resumesToTheSameEnd(const RunFolder& folder) const {
    return Program({"resume", pathOf(folder)}).status == 0 && weightsIn(folder) == expected_;
  }

  ScratchRuns runs_;
  std::vector<float> expected_;

 private Q_SLOTS:
  void initTestCase() {
    const RunFolder folder = halfTrained();
    trainTo(*Run::resume(folder, {}), INT64_MAX);
    expected_ = weightsIn(folder);
  }

  void aFullDiskIsNamedAndLosesNothing_data() {
    QTest::addColumn<QString>("file");
    for (const char* file :
         {"checkpoint.safetensors", "last.safetensors", "metrics.csv", "journal.jsonl", "status.json"})
      QTest::newRow(file) << file;
  }

  void aFullDiskIsNamedAndLosesNothing() {
    QFETCH(QString, file);
    const RunFolder folder = halfTrained();
    fs::create_symlink("/dev/full", folder.path() / (file.toStdString() + ".partial"));
    const Program full({"resume", pathOf(folder)});
    QCOMPARE(full.status, 1);
    VERIFY_CONTAINS(full.errors, file + ": No space left on device");
    QVERIFY(resumesToTheSameEnd(folder));
  }

  void aQuotaIsNamedAndLosesNothing() {
    const RunFolder folder = halfTrained();
    const Program limited({"resume", pathOf(folder)}, [] {
      const rlimit bytes{60'000, 60'000};
      setrlimit(RLIMIT_FSIZE, &bytes);
    });
    QCOMPARE(limited.status, 1);
    VERIFY_CONTAINS(limited.errors, "File too large");
    QVERIFY(resumesToTheSameEnd(folder));
  }

  void aFolderThatTurnsReadOnlyIsNamedAndLosesNothing() {
    const RunFolder folder = halfTrained();
    QProcess process;
    process.setChildProcessModifier([] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); });  // or root could still write
    process.start(PILOTAGE_PROGRAM, {"resume", pathOf(folder), "--steps", "1e9"});
    QVERIFY(QTest::qWaitFor([&] { return folder.readMetrics().rows.size() > 20; }, 60'000));
    fs::permissions(folder.path(), fs::perms::owner_write, fs::perm_options::remove);
    process.terminate();
    QVERIFY(process.waitForFinished());
    fs::permissions(folder.path(), fs::perms::owner_write, fs::perm_options::add);
    QCOMPARE(process.exitCode(), 1);
    VERIFY_CONTAINS(QString(process.readAllStandardError()), "Permission denied");
    QCOMPARE(Program({"resume", pathOf(folder), "--steps", "4000"}).status, 0);
    QVERIFY(weightsIn(folder) == expected_);
  }

  void aSecondProcessIsKeptOut() {
    const RunFolder folder = halfTrained();
    auto first = Run::resume(folder, {});
    const Program second({"resume", pathOf(folder)});
    QCOMPARE(second.status, 2);
    VERIFY_CONTAINS(second.errors, "is being trained");
    first.reset();
    QVERIFY(resumesToTheSameEnd(folder));
  }

  void aDamagedCheckpointGivesWayToTheOneBefore() {
    const RunFolder folder = halfTrained();
    damage(folder.checkpointFile());
    VERIFY_CONTAINS(Program({"resume", pathOf(folder)}).errors, "checkpoint.safetensors is damaged");
    QVERIFY(weightsIn(folder) == expected_);

    damage(folder.checkpointFile());
    const Program last({"resume", pathOf(folder), "--steps", "5000"});
    QCOMPARE(last.status, 2);
    VERIFY_CONTAINS(last.errors, "repeats the run");
    QVERIFY(weightsIn(folder) == expected_);
  }

  void aMovedRunResumes() {
    const RunFolder moved(runs_.next().path().string() + " 潜艇");
    fs::rename(halfTrained().path(), moved.path());
    QVERIFY(resumesToTheSameEnd(moved));
  }

  void aRunKilledAsItBeginsResumes() {
    const RunFolder folder = runs_.next();
    QProcess process;
    process.start(PILOTAGE_PROGRAM, {"train", "uuv", "--out", pathOf(folder)});
    QVERIFY(QTest::qWaitFor([&] { return folder.holdsRun(); }, 60'000));
    process.kill();
    process.waitForFinished();
    QCOMPARE(Program({"resume", pathOf(folder), "--steps", "6400", "--json"}).json["steps"].toInt(), 6400);
  }

  void aCutOrChangedPolicyExitsWithTwo() {
    const fs::path file = halfTrained().bestPolicy();
    const std::string whole = readFile(file);
    for (size_t at = 0; at < whole.size(); at += at < 200 ? 1 : 37) {
      std::string changed = whole;
      changed[at] ^= 4;
      QVERIFY_THROWS_EXCEPTION(InputError, PolicyFile::parse(changed, "changed"));
      QVERIFY_THROWS_EXCEPTION(InputError, PolicyFile::parse(whole.substr(0, at), "cut"));
    }
    damage(file);
    QCOMPARE(Program({"eval", QString::fromStdString(file)}).status, 2);
    writeFile(file, whole.substr(0, whole.size() - 1));
    QCOMPARE(Program({"eval", QString::fromStdString(file)}).status, 2);
  }

  void filesFromANewerReleaseAreRefusedByName() {
    const RunFolder folder = halfTrained();
    writeSafetensors(folder.checkpointFile(), {}, {"checkpoint", 3});
    VERIFY_CONTAINS(errorOf([&] { Run::resume(folder, {}); }), "Pilotage " PILOTAGE_VERSION ", in a newer format");
    writeSafetensors(folder.bestPolicy(), {}, {"policy", 3});
    VERIFY_CONTAINS(errorOf([&] { PolicyFile::read(folder.bestPolicy()); }), "in a newer format");
    writeFile(folder.statusFile(), R"({"format": 2, "release": "7.1"})");
    VERIFY_CONTAINS(errorOf([&] { folder.readStatus(); }), "Pilotage 7.1, in a newer format");
    VERIFY_CONTAINS(errorOf([] { Recipe::load("uuv", {"format=2"}); }), "format");
  }
};

PILOTAGE_SUITE(FaultsTest)

}  // namespace pilotage

#include "faults_test.moc"
