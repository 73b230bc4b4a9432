#include "config/shipped.h"
#include "program.h"
#include "support/drawn_map.h"
#include "support/suite.h"
#include "widgets/gallery/known_folders.h"
#include "widgets/maps/map_preview.h"
#include "window_driver.h"

namespace pilotage {

class WindowTest : public QObject {
  Q_OBJECT

  using Phase = Session::Phase;

  ScratchRuns runs_;

 private Q_SLOTS:
  void everyWorkspaceFitsASmallScreen() {
    WindowDriver ui;
    ui.window.open("uuv", {});
    for (const auto key : {Qt::Key_1, Qt::Key_2, Qt::Key_3, Qt::Key_4, Qt::Key_5}) {
      ui.press(Qt::CTRL | key);
      const QSize least = ui.window.minimumSizeHint();
      QString pages;
      for (const QWidget* page : ui.window.centralWidget()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        QDebug(&pages) << page->metaObject()->className() << page->minimumSizeHint();
      QVERIFY2(least.width() <= 1016 && least.height() <= 552, qPrintable(pages));
    }
  }

  void fromTheGalleryToAChartWithPoints() {
    WindowDriver ui;
    VERIFY_CONTAINS(ui.window.windowTitle(), "Pilotage");
    QVERIFY(ui.window.minimumSizeHint().width() <= 1366 && ui.window.minimumSizeHint().height() <= 700);
    ui.click("Submarine");
    ui.type("Seed", "7");
    ui.type("Steps", "150000");
    QCOMPARE(ui.chart("Return").pointsDrawn(), 0);
    ui.click("Train");
    QVERIFY(ui.reaches(Phase::Finished));
    QTRY_VERIFY(ui.chart("Return").pointsDrawn() > 4 && ui.chart("Q loss").pointsDrawn() > 10);
    QVERIFY(ui.find<WorldView>().framesPainted() > 3);
    VERIFY_CONTAINS(ui.find<StageCard>().report().target, "90%");

    QWidget* plot = ui.chart("Return").findChild<QGraphicsView*>()->viewport();
    QTest::mouseMove(plot, plot->rect().center());
    QTRY_VERIFY(ui.chart("Return").readout().value(0).startsWith("Training: "));
    QVERIFY(weightsIn(*ui.window.model().folder()) ==
            weightsIn(runs_.trained("uuv", {"training.seed=7", "training.steps=150000"})));
  }

  void smoothingStartsAfreshWithEachStage() {
    for (const bool markedFirst : {true, false}) {
      Curve curve;
      curve.setSmoothing(0.9);
      if (markedFirst) curve.breakAfter(4);
      for (int step = 0; step < 10; ++step) curve.append(step, step <= 4 ? 1 : 0);
      curve.breakAfter(4);
      for (int step = 0; step < 10; ++step) QCOMPARE(curve.smoothed()[step], curve.raw()[step]);
    }
  }

  void anEditThatFailsIsRefusedInWords() {
    WindowDriver ui;
    ui.click("Submarine");
    ui.click("Step");
    QVERIFY(ui.reaches(Phase::Paused));
    ui.press(Qt::CTRL | Qt::Key_2);
    ui.selectInOutline("task.rewards");
    ui.fill("task.rewards.goal", "success + 0.01 / contact");
    ui.click("Apply to Run");
    QTRY_VERIFY(!ui.window.model().notices().isEmpty());
    VERIFY_CONTAINS(ui.find<NoticeBar>().notices().join(' '),
                    "refused, and the run goes on without it: task.rewards.goal");
    ui.picture("refused-edit");
    QVERIFY(ui.reaches(Phase::Paused));
    ui.click("Resume");
    QTRY_VERIFY(ui.window.model().status()->steps > 1000);
  }

  void aLongCurveKeepsItsSpikesInBoundedMemory() {
    Curve curve;
    for (int step = 0; step < 500'000; ++step) curve.append(step, step == 1234 ? 9 : step % 2);
    QVERIFY(curve.raw().size() <= Curve::kMostPoints && curve.smoothed().size() == curve.raw().size());
    QCOMPARE(std::ranges::max(curve.raw(), {}, &QPointF::y), QPointF(1234, 9));
  }

  void pausesStepsStopsAndResumesAfterClosing() {
    std::optional<RunFolder> folder;
    {
      WindowDriver ui;
      ui.window.open("uuv", tiny({"training.steps=1e9"}));
      const RunModel& model = ui.window.model();
      ui.click("Train");
      QVERIFY(ui.reaches(Phase::Training));
      ui.click("Pause");
      QVERIFY(ui.reaches(Phase::Paused));
      const int64_t paused = model.status()->steps;
      QTest::keyClick(&ui.window, Qt::Key_F10);
      QTRY_COMPARE(model.status()->steps, paused + 16);
      ui.click("Stop");
      QVERIFY(ui.reaches(Phase::Stopped));
      ui.click("Resume");
      QTRY_VERIFY(model.status()->steps > paused + 1000);
      folder = model.folder();
      QVERIFY(ui.window.close());
    }
    const int64_t steps = folder->readStatus().steps + 320;
    WindowDriver ui;
    ui.click("Open");
    QVERIFY(ui.window.model().shows(folder->path()));
    ui.type("Steps", QString::number(steps));
    ui.click("Resume");
    QVERIFY(ui.reaches(Phase::Finished));
    QVERIFY(weightsIn(*folder) ==
            weightsIn(runs_.trained("uuv", tiny({"training.steps=" + std::to_string(steps)}))));
  }

  void aRunIsRenamedAnnotatedAndDeleted() {
    const RunFolder folder = runs_.trained("uuv", tiny({"training.steps=16"}));
    rememberFolder(folder.path());
    WindowDriver ui;
    const auto write = [&](const QString& button, const QString& text) {
      ui.click(button);
      QTest::keyClicks(&ui.find<QLineEdit>(), text + "\r");
      QTest::qWait(20);
    };
    write("Rename", "<b>x</b>");
    write("Annotate", "=1+1");
    QCOMPARE(folder.readLabel().name, "<b>x</b>");
    QCOMPARE(folder.readLabel().notes, "=1+1");
    ui.click("Delete");
    ui.click("Cancel");
    QVERIFY(folder.holdsRun());
    ui.click("Delete");
    ui.click("Delete");
    QVERIFY(!fs::exists(folder.path()));
  }

  void aFailureIsShown() {
    WindowDriver ui;
    ui.window.open("uuv", tiny({"training.learning_rate=1e20"}));
    ui.click("Train");
    QVERIFY(ui.reaches(Phase::Failed));
    VERIFY_CONTAINS(ui.find<QLabel>([](QLabel& label) { return label.objectName() == "failure"; }).text(), "NaN");
  }

  void zoomKeepsThePointUnderTheMouse() {
    WindowDriver ui;
    ui.click("Submarine");
    auto& view = ui.find<WorldView>();
    const Camera before = view.camera(0);
    const QPointF mouse(100, 80);
    QWheelEvent wheel(mouse, view.mapToGlobal(mouse), {}, {0, 480}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&view, &wheel);
    QVERIFY(view.camera(0).scale > 1.5 * before.scale);
    VERIFY_NEAR((view.camera(0).unmap(mouse) - before.unmap(mouse)).length(), 0, 1e-9);
  }

  void everyShippedScenarioPlays() {
    WindowDriver ui;
    for (const auto& entry : shippedScenarios()) {
      ui.window.open(entry.first);
      const int before = ui.find<WorldView>().framesPainted();
      QTRY_VERIFY(ui.find<WorldView>().framesPainted() > before + 3);
      const auto panels = ui.window.findChildren<RoutePanel*>();
      QCOMPARE(std::ranges::count_if(panels, &QWidget::isVisible), entry.first.starts_with("convoy") ? 1 : 0);
    }
  }

  void aDroppedMapIsPreviewedClickedAndOpened() {
    DrawnMap map;
    map.line(80, 10, 0, 1, 101);
    WindowDriver ui;
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QString::fromStdString(map.save()))});
    QDragEnterEvent enter({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&ui.window, &enter);
    QApplication::sendEvent(&ui.window, &drop);
    QTRY_VERIFY(ui.window.findChild<MapPreview*>() != nullptr);
    auto& preview = ui.find<MapPreview>();
    QTest::mouseClick(&preview, Qt::LeftButton, {}, preview.pixelOf({4, 6}).toPoint());
    ui.click("Save and Open…");
    ui.answerFileDialog(map.file("mine.yaml"));
    QTRY_VERIFY(ui.window.model().recipe() != nullptr);
    const Terrain& terrain = *ui.window.model().recipe()->scenario.stage()->world.terrains[0];
    QVERIFY(terrain.open({4, 6}) && !terrain.open({14, 6}));
  }

  void thinningKeepsSpikes() {
    Curve curve;
    for (int step = 0; step < 100'000; ++step) curve.append(step, step == 31'415 ? 9 : step == 31'416 ? -9 : 1);
    const QList<QPointF> kept = thinToColumns(curve.raw(), 0, 100'000, 300);
    QVERIFY(kept.size() <= 602 && kept.contains(QPointF(31'415, 9)) && kept.contains(QPointF(31'416, -9)));
  }
};

PILOTAGE_SUITE(WindowTest)

}  // namespace pilotage

#include "window_test.moc"
