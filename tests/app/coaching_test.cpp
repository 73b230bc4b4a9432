#include "program.h"
#include "support/suite.h"
#include "window_driver.h"

namespace pilotage {

class CoachingTest : public QObject {
  Q_OBJECT

  QString written(const std::string& name, const std::string& text) const {
    QString file = folder_.filePath(QString::fromStdString(name));
    writeFile(file.toStdString(), text);
    return file;
  }

  static std::string errandWith(const QString& before, const QString& after) {
    return QString::fromStdString(kErrand).replace(before, after).toStdString();
  }

  static std::string hurried() { return errandWith("max_steps: 200", "max_steps: 30   # too few"); }

  static void showTab(WindowDriver& ui, const QString& title) {
    auto& bar = ui.find<QTabBar>();
    for (int tab = 0; tab < bar.count(); ++tab) {
      if (bar.tabText(tab) == title) QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.tabRect(tab).center());
    }
  }

  QTemporaryDir folder_;
  ScratchRuns runs_;

 private Q_SLOTS:
  void theCommandsWarnDiagnoseAndMend() {
    const QString file = written("hurried.yaml", hurried());
    const QString run = pathOf(runs_.next());
    const Program first({"train", file, "--out", run});
    VERIFY_CONTAINS(first.errors, "time runs out after");
    VERIFY_CONTAINS(first.errors, "training.discount=");
    VERIFY_CONTAINS(first.output, "pilotage diagnose '" + run + "'");

    QStringList mended{"train", file, "--out", pathOf(runs_.next()), "--json"};
    const QJsonObject finding = Program({"diagnose", run, "--json"}).json["findings"].toArray().at(0).toObject();
    VERIFY_CONTAINS(finding["message"].toString(), "Time runs out");
    for (const auto& edit : finding["edits"].toArray()) mended << "--set" << edit.toString();
    const Program second(mended);
    QCOMPARE(second.json["ending"].toString(), "ceiling");
    QVERIFY(second.json["best_success_rate"].toDouble() >= 0.99);
    QCOMPARE(Program({"diagnose", file}).status, 2);
  }

  void evalRecordsEpisodesThatNoTestUses() {
    const QString file = written("errand.yaml", kErrand);
    const QString episodes = folder_.filePath("episodes.json");
    QCOMPARE(
        Program({"eval", "planner", "--scenario", file, "--teach", episodes, "--json"}).json["episodes"].toInt(),
        20);
    VERIFY_CONTAINS(Program({"eval", "idle", "--scenario", file, "--teach", episodes}).errors, "--force");
    QCOMPARE(readDemonstrations(episodes.toStdString()).size(), 20);
    const Program taught(
        {"train", file, "--teacher", episodes, "--steps", "64", "--out", pathOf(runs_.next()), "--json"});
    VERIFY_CONTAINS(taught.errors, "20 episodes of the teacher's, of which 20 succeed");
    QVERIFY(taught.json["best_success_rate"].toDouble() >= 0.8);
    QCOMPARE(Program({"eval", "planner", "--scenario", file, "--teach", folder_.filePath("episodes.txt")}).status,
             2);
    VERIFY_CONTAINS(Program({"train", file, "--teacher", written("other.json", "{\"format\": 1}"), "--out",
                             pathOf(runs_.next())})
                        .errors,
                    "holds no recorded episodes");
  }

  void foundSettingsGoIntoTheFileAsItWasSaved() {
    const std::string text = "# mine" + errandWith("steps: 30000", "learning_rate: 1e-7");
    const QString file =
        written("slow.yaml", "\xEF\xBB\xBF" + QString::fromStdString(text).replace("\n", "\r\n").toStdString());
    QVERIFY(Program({"sweep", file, "--find", kSanitized ? "100" : "8", "--json"}).json["confirmed"].toBool());
    const QString after = QString::fromStdString(readFile(file.toStdString()).substr(3));
    QVERIFY(after.startsWith("# mine\r\nworld: {size: [12, 8]}\r\n") && after.count('\n') == after.count('\r'));
    QVERIFY(Recipe::load(file.toStdString()).algorithm.settings.learningRate.start > 1e-4);
    VERIFY_CONTAINS(Program({"sweep", "rover", "--find", "1000"}).errors, "add --out");
    VERIFY_CONTAINS(Program({"sweep", "rover", "--find", "1000", "--out", file}).errors, "--force");
  }

  void oneClickAppliesTheCoachsEditAndTrains() {
    WindowDriver ui;
    ui.window.open(written("clicked.yaml", hurried()).toStdString());
    VERIFY_CONTAINS(ui.find<NoticeBar>().notices().join(' '), "time runs out after");
    ui.press(Qt::Key_F5);
    QVERIFY(ui.reaches(Session::Phase::Finished));
    ui.find<QLabel>([](QLabel& label) { return label.text().startsWith("Time runs out"); });
    ui.picture("coach");
    ui.click("Apply and Train");
    QTRY_VERIFY(ui.window.model().active());
    QVERIFY(ui.reaches(Session::Phase::Finished));
    QCOMPARE(ui.window.model().status()->ending, Ending::Ceiling);
    const QString text = QString::fromStdString(ui.window.design().document().text());
    QVERIFY2(!text.contains("max_steps: 30 ") && text.contains("# too few"), qPrintable(text));
    ui.chart("Outcomes");
    QTRY_VERIFY(ui.window.train().coach().diagnosis().has_value());
    QVERIFY(ui.window.train().coach().diagnosis()->advice.empty());
  }

  void aChosenValueIsPinnedInTheScenario() {
    WindowDriver ui;
    ui.window.open(written("pinned.yaml", kErrand).toStdString());
    showTab(ui, "Settings");
    auto& rows = ui.at<QTreeWidget>("Settings");
    const auto discount = [&] { return rows.findItems("discount", Qt::MatchExactly).at(0); };
    QCOMPARE(discount()->text(2), "chosen");
    ui.picture("settings");
    ui.type("Seed", "7");
    discount()->setText(1, "0.9");
    QTRY_COMPARE(discount()->text(2), "pinned");
    QCOMPARE(ui.window.model().recipe()->algorithm.settings.discount, 0.9);
    VERIFY_CONTAINS(QString::fromStdString(ui.window.design().document().text()), "discount: 0.9");
    QCOMPARE(ui.window.train().choices().seed, 7);
  }

  void theUsersOwnDrivingTeachesARun() {
    WindowDriver ui;
    ui.press(Qt::CTRL | Qt::Key_4);
    Player& player = ui.window.play().player();
    player.open(
        "idle", "Idle",
        errand({"vehicles.robot={start: {x: 8, y: 4, heading_deg: 0}, goal: {x: 9, y: 4}}", "training.steps=64"})
            .scenario.resolved);
    showTab(ui, "Teach");
    ui.click("Drive and Record");
    QTest::qWait(300);
    QCOMPARE(player.lead().length(), 0);
    QTest::keyPress(&ui.find<PlayView>(), Qt::Key_Up);
    const Demonstrations& episodes = ui.window.play().teaching().episodes();
    QTRY_VERIFY_WITH_TIMEOUT(episodes.size() == 1, 20'000);
    QVERIFY(episodes[0].success);
    QCOMPARE(readDemonstrations(*fs::directory_iterator(RunFolder::home() / "episodes")).size(), 1);
    ui.picture("teach");
    ui.click("Train from These");
    QVERIFY(ui.reaches(Session::Phase::Finished));
    QCOMPARE(readDemonstrations(ui.window.model().folder()->demonstrations())[0].actions, episodes[0].actions);
  }
};

PILOTAGE_SUITE(CoachingTest)

}  // namespace pilotage

#include "coaching_test.moc"
