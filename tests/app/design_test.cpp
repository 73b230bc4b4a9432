#include "config/yaml.h"
#include "parts/features/convoy.h"
#include "program.h"
#include "support/suite.h"
#include "widgets/design/formula_edit.h"
#include "widgets/design/problem_list.h"
#include "window_driver.h"

namespace pilotage {

/// The Design workspace, worked by mouse and keyboard.
class DesignTest : public QObject {
  Q_OBJECT

  static QString valueIn(WindowDriver& ui, const char* path) {
    const Node* node = ui.window.design().document().view().resolved.findPath(path);
    return node != nullptr ? QString::fromStdString(emitInline(*node, false)) : "absent";
  }

  static void drawHarbour(WindowDriver& ui) {
    ui.click("Polygon");
    ui.trace({{35, 0}, {42, 0}, {42, 24}, {35, 20}});
    ui.click("Wall");
    ui.trace({{55, 60}, {55, 42}, {62, 38}});
    ui.click("Circle");
    ui.drag({26, 38}, {29, 38});
    ui.click("Moving Obstacle");
    ui.drag({72, 12}, {72, 48});
  }

  static void addBoat(WindowDriver& ui) {
    ui.click("Vehicle");
    ui.drag({10, 30}, {10, 30});
    ui.choose("Boat");
    ui.add("vehicles.boat.sensors", "Sonar");
    ui.click("Start");
    ui.drag({8, 15}, {14, 45});
    ui.fill("vehicles.boat.start.heading_deg", "-45..45");
    ui.click("Goal");
    ui.drag({86, 15}, {93, 45});
  }

  QTemporaryDir folder_;

 private Q_SLOTS:
  /// The manual's tutorial.
  void fromABlankScenarioToAPolicyThatSucceeds() {
    WindowDriver ui;
    ui.click("Draw Your Own");
    drawHarbour(ui);
    addBoat(ui);
    ui.picture("tutorial-harbour");
    ui.selectInOutline("task.rewards");
    for (const char* term : {"Success", "Failure", "Term"}) ui.add("task.rewards", term);
    ui.fill("task.rewards.term", "0.01 * (prev_goal_distance - goal_distance)");

    for (int i = 0; i < 3; ++i) ui.click("Add Stage");
    ui.click("1  Stage 1");
    ui.click("Goal");
    ui.drag({46, 26}, {52, 36});
    ui.click("2  Stage 2");
    ui.selectInOutline("world.obstacles.mover");
    ui.fill("world.obstacles.mover.motion.speed", "0.2");
    ui.picture("tutorial-stages");
    const fs::path file = folder_.filePath("harbour.yaml").toStdString();
    ui.click("Save");
    ui.answerFileDialog(file);
    QTRY_VERIFY(ui.find<ProblemList>().problems().empty());
    const Scenario saved = Recipe::load(file).scenario;
    QCOMPARE(saved.stages.size(), 3);
    QVERIFY(saved.stages[0]->kinds[0].goal->region.x->high == 52 &&
            saved.stages[2]->kinds[0].goal->region.x->high == 93);
    QVERIFY(saved.stages[1]->world.scattered[0].motion->speed.low == 0.2 &&
            saved.stages[2]->world.scattered[0].motion->speed.low == 1);

    ui.click("Train This");
    QVERIFY(ui.reaches(Session::Phase::Finished));
    ui.picture("tutorial-training", 2600);
    QCOMPARE(ui.window.model().status()->stage, 2);
    VERIFY_NEAR(Program({"eval", pathOf(*ui.window.model().folder()), "--json"}).json["success_rate"].toDouble(), 1,
                0.1);
  }

  void aClickAmongCloseObstaclesPicksTheOneUnderIt() {
    WindowDriver ui;
    ui.press(Qt::CTRL | Qt::Key_2);
    ui.window.design().file().openText(
        "world:\n  obstacles:\n    a: {x: 50, y: 50, radius: 0.3}\n    b: {x: 50, y: 51, radius: 0.3}\n", "close");
    ui.settle();
    QTest::mouseClick(&ui.find<Canvas>(), Qt::LeftButton, {}, ui.pixelOf({50, 50}));
    QCOMPARE(ui.window.design().document().selection(), std::vector<std::string>{"world.obstacles.a"});
  }

  void gesturesEditAndEachIsOneUndo() {
    WindowDriver ui;
    ui.click("Draw Your Own");
    const std::string blank = ui.window.design().document().text();
    ui.click("Box");
    ui.drag({20, 20}, {40, 30});
    ui.drag({30, 25}, {35, 35});
    QCOMPARE(valueIn(ui, "world.obstacles.box.x") + " " + valueIn(ui, "world.obstacles.box.y"), "35 35");
    ui.drag({45, 40}, {47, 38});
    QCOMPARE(valueIn(ui, "world.obstacles.box.length") + " " + valueIn(ui, "world.obstacles.box.width"), "24 6");
    ui.drag({35, 38 + 24 / ui.find<Canvas>().camera(0).scale}, {15, 35});
    QCOMPARE(valueIn(ui, "world.obstacles.box.rotation_deg"), "90");
    QTest::keyClick(&ui.find<Canvas>(), Qt::Key_Right);
    QCOMPARE(valueIn(ui, "world.obstacles.box.x"), "36");

    ui.press(Qt::Key_W);
    ui.trace({{60, 10}, {80, 10}});
    QTest::mouseDClick(&ui.find<Canvas>(), Qt::LeftButton, {}, ui.pixelOf({70, 10}));
    ui.drag({70, 10}, {70, 18});
    QCOMPARE(valueIn(ui, "world.obstacles.wall.points"), "[[60, 10], [70, 18], [80, 10]]");
    ui.drag({5, 55}, {90, 5});
    QCOMPARE(ui.window.design().document().selection().size(), 2);
    for (const auto keys : {QKeySequence::Copy, QKeySequence::Paste}) ui.press(keys);
    QCOMPARE(valueIn(ui, "world.obstacles.wall_2.points"), "[[62, 8], [72, 16], [82, 8]]");
    ui.press(QKeySequence::Delete);
    QCOMPARE(valueIn(ui, "world.obstacles.box_2"), "absent");
    for (int step = 0; step < 10; ++step) ui.press(QKeySequence::Undo);
    QCOMPARE(ui.window.design().document().text(), blank);
    QVERIFY(!ui.window.design().document().history().canUndo());
  }

  void roadsRoomsRoutesAndZonesAreDrawn() {
    WindowDriver ui;
    ui.click("Draw Your Own");
    ui.click("Room");
    ui.drag({5, 20}, {25, 40});
    ui.click("Roadway");
    ui.trace({{20, 30}, {60, 30}, {60, 50}});
    const Terrain& terrain = *ui.find<Canvas>().shown()->state.episode->terrain;
    QVERIFY(terrain.open({10, 25}) && terrain.open({60, 45}) && !terrain.open({40, 10}));
    for (int step = 0; step < 2; ++step) ui.press(QKeySequence::Undo);
    ui.click("Route");
    ui.trace({{10, 30}, {90, 30}});
    ui.click("Zone");
    ui.drag({40, 31}, {60, 29});
    ui.fill("world.route.zones.zone.grade", "0.08");
    ui.selectInOutline("vehicles");
    ui.add("vehicles", "Truck");
    QCOMPARE(Convoy::of(*ui.window.design().document().view().stage)->route.conditionsAt(31).grade, 0.08);
  }

  void formulasCompleteAndShowTheirErrors() {
    WindowDriver ui;
    ui.click("Submarine");
    ui.press(Qt::CTRL | Qt::Key_2);
    ui.selectInOutline("task.rewards");
    auto& line = ui.at<FormulaEdit>("task.rewards.goal");
    line.setFocus();
    QTest::keyClick(&line, Qt::Key_End);
    QTest::keyClicks(&line, " + sonar_m");
    VERIFY_CONTAINS(ui.find<QLabel>([](QLabel& label) { return label.objectName() == "fault"; }).text(),
                    "did you mean 'sonar_min'");
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
    QCOMPARE(line.text(), "success + sonar_min");
  }

  void drivingPaysEachTerm() {
    WindowDriver ui;
    ui.click("Submarine");
    ui.press(Qt::CTRL | Qt::Key_2);
    ui.press(Qt::Key_T);
    auto& canvas = ui.find<Canvas>();
    ui.drag({30, 20}, {40, 180});
    VERIFY_NEAR((canvas.world()->state().vehicles[0].pose.position - Vec2{40, 180}).length(), 0, 0.5);
    QTest::keyPress(&canvas, Qt::Key_Right);
    QTRY_VERIFY(canvas.world()->state().steps >= 2);
    QTest::keyRelease(&canvas, Qt::Key_Right);
    QVERIFY(canvas.world()->state().vehicles[0].earned[0] != 0);
    QVERIFY(!ui.window.design().file().modified());
  }

  void badTextLeavesTheLastGoodScenario() {
    WindowDriver ui;
    ui.click("Submarine");
    ui.press(Qt::CTRL | Qt::Key_2);
    ui.find<QTabWidget>().setCurrentIndex(1);
    auto& pane = ui.find<YamlPane>();
    pane.setFocus();
    QTest::keyClick(&pane, Qt::Key_End, Qt::ControlModifier);
    QTest::keyClicks(&pane, "world: {size: [400, 200");
    QTRY_COMPARE(ui.find<ProblemList>().problems().size(), 1);
    QCOMPARE(ui.find<Canvas>().shown()->state.episode->terrain->bounds().high.x, 300.0);
    QTest::keyClicks(&pane, "]}");
    QTRY_COMPARE(ui.find<Canvas>().shown()->state.episode->terrain->bounds().high.x, 400.0);
  }

  void clickingAProblemSelectsItsObject() {
    WindowDriver ui;
    ui.click("Rover");
    ui.press(Qt::CTRL | Qt::Key_2);
    ui.selectInOutline("world.obstacles.shelf");
    ui.fill("world.obstacles.shelf.width", "8");
    QTRY_COMPARE(ui.find<ProblemList>().problems().size(), 1);
    auto& list = ui.find<QListWidget>();
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(0)).center());
    QCOMPARE(ui.window.design().document().selection(), std::vector<std::string>{"vehicles.rover.goal"});
  }

  void aRunSteeredByHandRepeatsOnTheCommandLine() {
    WindowDriver ui;
    ui.window.open("uuv", tiny({"training.steps=1e9"}));
    RunModel& model = ui.window.model();
    const auto journalHas = [&](size_t entries) {
      return QTest::qWaitFor([&] { return readJournal(model.folder()->journalFile()).size() >= entries; });
    };
    ui.click("Step");
    QVERIFY(ui.reaches(Session::Phase::Paused));
    ui.click("Hold Stage");
    QVERIFY(journalHas(1));
    ui.click("Resume");
    ui.click("Promote");
    ui.press(Qt::CTRL | Qt::Key_2);
    ui.selectInOutline("task.rewards");
    ui.fill("task.rewards.collision", "-5 * contact");
    ui.click("Apply to Run");
    QVERIFY(journalHas(3));
    ui.click("Stop");
    QVERIFY(ui.reaches(Session::Phase::Stopped));
    QCOMPARE(model.recipe()->scenario.resolved.findPath("task.rewards.collision")->text(), "-5 * contact");
    const RunFolder steered = *model.folder();
    const Program again({"train", pathOf(steered), "--steps", QString::number(model.status()->steps), "--json"});
    QVERIFY(weightsIn(RunFolder(again.json["run"].toString().toStdString())) == weightsIn(steered));

    model.fork();
    QVERIFY(!model.shows(steered.path()) && weightsIn(*model.folder()) == weightsIn(steered));
    ui.press(Qt::CTRL | Qt::Key_2);
    ui.selectInOutline("task");
    ui.fill("task.frames", "2");
    ui.click("Apply to Run");
    ui.click("Start a New Run");
    QVERIFY(ui.reaches(Session::Phase::Training));
    QCOMPARE(model.recipe()->scenario.spaces()[0].stack, 2);
    model.startFrom(Contract(model.policies(), model.recipe()->scenario), "five_rocks");
    ui.click("Step");
    QVERIFY(ui.reaches(Session::Phase::Paused));
    QCOMPARE(model.status()->stageName, "five_rocks");
  }

  void closingAsksAboutUnsavedChanges() {
    WindowDriver ui;
    ui.click("Draw Your Own");
    ui.click("Circle");
    ui.drag({20, 20}, {25, 20});
    QVERIFY(!ui.window.close());
    ui.click("Cancel");
    QVERIFY(ui.window.isVisible() && ui.window.design().file().modified());
    ui.window.close();
    ui.click("Discard");
    QTRY_VERIFY(!ui.window.isVisible());
  }
};

PILOTAGE_SUITE(DesignTest)

}  // namespace pilotage

#include "design_test.moc"
