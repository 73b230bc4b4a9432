#include <set>

#include "config/yaml.h"
#include "judge/deployment.h"
#include "support/runs.h"
#include "support/suite.h"

namespace pilotage {

class LiveEditTest : public QObject {
  Q_OBJECT

  static Recipe small(const std::string& change = "title=Test") { return errand(tiny({"title=Test", change})); }

  static JournalEntry edit(const std::string& change) {
    return {.event = JournalEntry::Event::Edit, .scenario = small(change).resolvedText()};
  }

  static QString noticesOf(Run& run) {
    QString text;
    for (const std::string& notice : run.takeNotices()) text += QString::fromStdString(notice) + "\n";
    return text;
  }

  static void editByHand(const RunFolder& folder, const std::string& change) {
    writeFile(folder.scenarioFile(), emitYaml(withOverrides(loadDocument(folder.scenarioFile()), {change})));
  }

  /// As each reader finds it, if they agree.
  static QString valueIn(const RunFolder& folder, const std::string& path) {
    std::set<std::string> found;
    for (const Node& document :
         {findDocument(folder.path()), folder.currentDocument(), loadDocument(folder.scenarioFile()),
          Deployment::find(folder.path(), "", {}).scenario.resolved}) {
      found.insert(document.findPath(path) != nullptr ? document.findPath(path)->text() : "absent");
    }
    return found.size() == 1 ? QString::fromStdString(*found.begin()) : "disputed";
  }

  ScratchRuns runs_;

 private Q_SLOTS:
  void anEditThatFailsAtOnceIsRefusedAndChangesNothing_data() {
    QTest::addColumn<QString>("change");
    QTest::addColumn<QString>("cause");
    QTest::newRow("reward") << "task.rewards.goal=success + 0.01 / contact"
                            << "task.rewards.goal";
    QTest::newRow("end rule") << "task.ends.hit.when=sqrt(-x)"
                              << "task.ends.hit.when";
    QTest::newRow("report") << "task.report.ratio=1 / (0 * x)"
                            << "task.report.ratio";
    QTest::newRow("sensor") << "vehicles.robot.sensors.lidar.beams=7"
                            << "lidar";
  }

  void anEditThatFailsAtOnceIsRefusedAndChangesNothing() {
    QFETCH(QString, change);
    QFETCH(QString, cause);
    const RunFolder folder = runs_.next();
    const auto run = Run::start(small(), folder, {});
    trainTo(*run, 1000);
    run->advance({edit(change.toStdString())});
    const QString said = noticesOf(*run);
    VERIFY_CONTAINS(said, "refused");
    VERIFY_CONTAINS(said, cause);
    trainTo(*run, INT64_MAX);
    QVERIFY(run->journal().empty());
    QVERIFY(weightsIn(folder) == weightsIn(runs_.trained(small())));
  }

  void anEditThatFailsOnlyInValidationIsRefused() {
    const std::string thorough = "training.validation.episodes=300";
    const RunFolder folder = runs_.next();
    const auto run = Run::start(small(thorough), folder, {});
    trainTo(*run, 1000);
    const Recipe edited =
        errand(tiny({"title=Test", thorough, "task.rewards.extra=time < 0.15 && x < 1.02 ? 1 / (0 * x) : 0"}));
    run->advance({{.event = JournalEntry::Event::Edit, .scenario = edited.resolvedText()}});
    VERIFY_CONTAINS(noticesOf(*run), "refused");
    trainTo(*run, INT64_MAX);
    QVERIFY(weightsIn(folder) == weightsIn(runs_.trained(small(thorough))));
  }

  void anEditThatFailsLaterIsTakenBack_data() {
    QTest::addColumn<QString>("change");
    // Starts this far west are rare enough for the trial to miss them.
    QTest::newRow("rare") << "task.rewards.extra=x < 1.03 ? 1 / (0 * x) : 0";
    QTest::newRow("diverging") << "task.rewards.extra=1e29";
  }

  void anEditThatFailsLaterIsTakenBack() {
    QFETCH(QString, change);
    const auto lasting = [](const std::string& more) {
      return errand(tiny({"task.max_steps=3", "training.reward_unit=1", more}));
    };
    const auto editTo = [&](const std::string& more) {
      return JournalEntry{.event = JournalEntry::Event::Edit, .scenario = lasting(more).resolvedText()};
    };
    const RunFolder folder = runs_.next();
    auto run = Run::start(lasting("title=Test"), folder, {});
    trainTo(*run, 500);
    run->advance({editTo("task.rewards.extra=-0.5")});
    trainTo(*run, 1000);
    run->advance({editTo(change.toStdString())});
    QCOMPARE(noticesOf(*run), "");
    run.reset();  // as 0.2.0 left such a run: with the edit in its last checkpoint

    run = Run::resume(folder, {});
    trainTo(*run, INT64_MAX);
    VERIFY_CONTAINS(noticesOf(*run), "The edit of step 1008 was taken back");
    QCOMPARE(run->journal().size(), 3);
    QCOMPARE(valueIn(folder, "task.rewards.extra"), "-0.5");

    const RunFolder again = runs_.next();
    trainTo(*Run::start(Recipe::compile(RunScenario(folder.path()).start()), again, Run::Start::repeating(folder)),
            INT64_MAX);
    QVERIFY(weightsIn(again) == weightsIn(folder));
  }

  void aFaultOfTheFirstScenarioStillStopsTheRun() {
    const auto run = Run::start(small("task.rewards.extra=time > 1 ? 1 / (0 * x) : 0"), runs_.next(), {});
    VERIFY_CONTAINS(errorOf([&] { trainTo(*run, INT64_MAX); }), "task.rewards.extra");
  }

  void whatAnEditChangesForThePolicyIsSaid() {
    const auto run = Run::start(small(), runs_.next(), {});
    run->advance({edit("task.step=0.2")});
    VERIFY_CONTAINS(noticesOf(*run), "task.step: the policy was trained with 0.1");
    QCOMPARE(valueIn(run->folder(), "task.step"), "0.2");
  }

  void aChangeToTheFileIsJournalledWithANewBest() {
    const RunFolder folder = runs_.trained(errand());
    QCOMPARE(folder.readStatus().bestSuccessRate, 1.0);
    editByHand(folder, "task.max_steps=5");
    VERIFY_CONTAINS(errorOf([&] { findDocument(folder.path()); }), "task.max_steps was 200");
    VERIFY_CONTAINS(errorOf([&] { PolicyFile::find(folder.path()); }), "was changed");
    VERIFY_CONTAINS(errorOf([&] { Run::resume(folder, {}); }), "no steps left");
    trainTo(*Run::resume(folder, {1, 31000}), INT64_MAX);
    QCOMPARE(readJournal(folder.journalFile()).size(), 1);
    QCOMPARE(folder.readStatus().bestSuccessRate, 0.0);
    QCOMPARE(valueIn(folder, "task.max_steps"), "5");
  }

  void aChangeToTheFileThatCannotBeLiveIsRefusedAndKept() {
    for (const bool asOfTheFirstFormat : {false, true}) {
      for (const char* change :
           {"vehicles.robot.dynamics.max_speed=0.1", "training.discount=0.5", "training.seed=3"}) {
        const RunFolder folder = runs_.trained(small("training.steps=100"));
        if (asOfTheFirstFormat) fs::remove(RunScenario(folder.path()).startFile());
        const std::string before = readFile(folder.scenarioFile());
        editByHand(folder, change);
        const std::string edited = readFile(folder.scenarioFile());
        VERIFY_CONTAINS(errorOf([&] { Run::resume(folder, {1, 200}); }), "cannot go on with that");
        QCOMPARE(readFile(folder.scenarioFile()), edited);
        writeFile(folder.scenarioFile(), "# a comment\n" + before);
        trainTo(*Run::resume(folder, {1, 200}), INT64_MAX);
        QCOMPARE(valueIn(folder, "training.steps"), "200");
      }
    }
  }
};

PILOTAGE_SUITE(LiveEditTest)

}  // namespace pilotage

#include "live_edit_test.moc"
