#include "program.h"
#include "support/suite.h"
#include "widgets/play/recorder.h"
#include "widgets/play/timeline.h"
#include "window_driver.h"

namespace pilotage {

class PlayTest : public QObject {
  Q_OBJECT

  static Player& opened(WindowDriver& ui, const QString& study) {
    QTest::mouseClick(&ui.at<QToolButton>("play " + study), Qt::LeftButton);
    return ui.window.play().player();
  }

  static void showTab(WindowDriver& ui, int tab) {
    auto& bar = ui.find<QTabBar>();
    QTest::mouseClick(&bar, Qt::LeftButton, {}, bar.tabRect(tab).center());
  }

  QTemporaryDir folder_;

 private Q_SLOTS:
  void oneClickPlaysEachStudy() {
    WindowDriver ui;
    ui.picture("gallery", 4500);
    for (const char* study : {"uuv", "mine", "swarm", "search", "convoy"}) {
      ui.press(Qt::CTRL | Qt::Key_1);
      Player& player = opened(ui, study);
      QTRY_VERIFY(player.time() > 1 && player.lead().complete());
      ui.press(Qt::Key_Space);
      auto& timeline = ui.find<Timeline>();
      QTest::mouseClick(&timeline, Qt::LeftButton, {}, {timeline.width() * 2 / 3, 50});
      VERIFY_NEAR(player.time() / player.length(), 0.62, 0.03);
      const double paused = player.time();
      ui.press(Qt::Key_Comma);
      QCOMPARE(player.time(), paused - 1);
      ui.picture(QString("play-") + study);
    }
  }

  void whatDiffersFromTrainingIsShown() {
    WindowDriver ui;
    Player& player = opened(ui, "uuv");
    QVERIFY(std::ranges::none_of(ui.window.findChildren<NoticeBar*>(), &QWidget::isVisible));
    player.open("uuv", "Shipped", withOverrides(loadShipped("uuv"), {"task.step=0.5"}));
    VERIFY_CONTAINS(ui.find<NoticeBar>().notices().join(' '), "task.step: the policy was trained with 1");
    ui.picture("play-differences");
  }

  void theMouseMovesThingsAndTheKeysDrive() {
    WindowDriver ui;
    Player& player = opened(ui, "uuv");
    ui.press(Qt::Key_Space);
    auto& view = ui.find<PlayView>();
    const auto pixel = [&](Vec2 point) { return view.camera(0).map(point).toPoint(); };
    const auto now = [&] { return player.lead().frame(static_cast<int>(player.time())).state; };
    QTest::mousePress(&view, Qt::LeftButton, {}, pixel(now().episode->goals[0]->centre));
    QTest::mouseMove(&view, pixel({250, 20}));
    QTest::mouseRelease(&view, Qt::LeftButton);
    VERIFY_NEAR((now().episode->goals[0]->centre - Vec2{250, 20}).length(), 0, 1);
    QTest::mouseDClick(&view, Qt::LeftButton, {}, pixel({150, 190}));
    QCOMPARE(now().episode->scattered.shapes().size(), 4);

    showTab(ui, 1);
    ui.click("Take the controls (arrow keys)");
    QTest::keyPress(&view, Qt::Key_Left);
    const double start = player.time();
    ui.press(Qt::Key_Space);
    QTRY_VERIFY(player.time() > start + 4);
    VERIFY_NEAR(now().vehicles[0].signals[kYawRate], kPi / 6, 1e-9);
    ui.click("Take the controls (arrow keys)");
    QTRY_VERIFY(player.lead().complete());
  }

  void ghostsPlayTheSameEpisodeAndMisfitsAreRefused() {
    WindowDriver ui;
    Player& player = opened(ui, "uuv");
    showTab(ui, 1);
    for (const char* ghost : {"Planner", "Straight", "Shipped mine"}) {
      ui.click("Add a Ghost");
      ui.choose(ghost);
    }
    VERIFY_CONTAINS(ui.find<QMessageBox>().text(),
                    "the policy has sensor 'lidar' of 36 values where the scenario has sensor 'sonar'");
    ui.click("OK");
    QCOMPARE(player.participants().size(), 3);
    QVERIFY(player.participants()[2].recording->frame(0).state.episode->goals[0]->centre ==
            player.lead().frame(0).state.episode->goals[0]->centre);
    ui.picture("play-ghosts", 3800);
    ui.click("Side by side");
    ui.press(Qt::Key_F11);
    QVERIFY(ui.window.isFullScreen());
    ui.picture("play-presenting");
    ui.press(Qt::Key_Escape);
    QVERIFY(!ui.window.isFullScreen());
  }

  void aFailureIsFoundReplayedAndTrainedOn() {
    WindowDriver ui;
    Player& player = opened(ui, "uuv");
    showTab(ui, 2);
    ui.click("Evaluate 1,000 Episodes");
    auto& list = ui.find<QTreeWidget>();
    QTRY_VERIFY_WITH_TIMEOUT(list.topLevelItemCount() > 1, 30'000);
    ui.picture("play-failures");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.topLevelItem(0)->child(0)).center());
    QTRY_VERIFY(player.lead().complete());
    QCOMPARE(player.lead().result().outcome().name, "collision");
    ui.click("Train on Failures");
    QVERIFY(ui.reaches(Session::Phase::Training));
    QTRY_COMPARE(ui.window.model().status()->stageName, "failures");
  }

  void recordGivesARowOfEvalInEveryFormat() {
    const QString table = folder_.filePath("rows.csv");
    QCOMPARE(Program({"eval", "uuv", "--episodes", "3", "--seed", "2", "--out", table}).status, 0);
    const QStringList row = QString::fromStdString(readFile(table.toStdString())).split('\n')[3].split(',');
    for (const auto& [kind, mark] :
         {std::pair{"mp4", "ftyp"}, {"gif", "GIF89a"}, {"png", "PNG"}, {"svg", "<svg"}, {"csv", "step,time"}}) {
      const QString file = folder_.filePath(QString("-episode one.") + kind);
      const Program recorded({"record", "uuv", "--seed", row[1], "--out", file, "--json"});
      QCOMPARE(recorded.json["outcome"].toString(), row[2]);
      VERIFY_NEAR(recorded.json["return"].toDouble(), row[5].toDouble(), 1e-6);
      QVERIFY2(readFile(file.toStdString()).find(mark) < 200, kind);
    }
  }

  void aRecordingThatCannotFinishLeavesNoFile() {
    const Deployment deployment = Deployment::find("uuv", "", {});
    Recording recording(deployment.scenario.stage(), 0, deployment.driver(*deployment.scenario.stage()));
    recording.playTo(Recording::kLongest);
    const QTemporaryDir empty;
    VERIFY_CONTAINS(
        errorOf([&] { record(recording, empty.filePath("a.mp4"), [](double done) { return done < 0.1; }); }),
        "cancelled");
    const QByteArray path = qgetenv("PATH");
    qputenv("PATH", empty.path().toUtf8());
    const QString error = errorOf([&] { record(recording, empty.filePath("a.gif"), [](double) { return true; }); });
    qputenv("PATH", path);
    VERIFY_CONTAINS(error, "needs ffmpeg");
    QVERIFY(QDir(empty.path()).isEmpty());
  }
};

PILOTAGE_SUITE(PlayTest)

}  // namespace pilotage

#include "play_test.moc"
