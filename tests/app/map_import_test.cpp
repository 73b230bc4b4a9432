#include "program.h"
#include "support/drawn_map.h"
#include "support/suite.h"
#include "widgets/maps/map_import_dialog.h"
#include "window_driver.h"

namespace pilotage {

class MapImportTest : public QObject {
  Q_OBJECT

  /// The user's own scenario, in two files beside the map.
  static QString writeScenario(const DrawnMap& map) {
    writeFile(map.file("base.yaml"), "extend: rover\n");
    writeFile(map.file("own.yaml"), "extend: base.yaml\ntask: {max_steps: 777}\n");
    return QString::fromStdString(map.file("own.yaml"));
  }

 private Q_SLOTS:
  void theCommandKeepsItsInputsAndAsksBeforeReplacing() {
    const DrawnMap map;
    const QStringList import = {"import-map", QString::fromStdString(map.save()), "--into", writeScenario(map)};
    const auto writeTo = [&](const char* name, const QStringList& more) {
      return Program(import + QStringList{"--out", QString::fromStdString(map.file(name))} + more).status;
    };
    for (const char* input : {"room.yaml", "room.pgm", "own.yaml", "base.yaml"}) {
      const std::string before = readFile(map.file(input));
      QCOMPARE(writeTo(input, {"--force"}), 2);
      QVERIFY(readFile(map.file(input)) == before);
    }
    writeFile(map.file("old.yaml"), "extend: uuv\n");
    QCOMPARE(writeTo("old.yaml", {}), 2);
    QCOMPARE(writeTo("old.yaml", {"--force"}), 0);
  }

  void theDialogAsksForAFloorAndTakesTheUsersScenario() {
    DrawnMap map;
    map.line(100, 10, 0, 1, 101);
    writeScenario(map);
    WindowDriver ui;
    (new MapImportDialog(map.save(), &ui.window))->open();
    ui.click("Your Own…");
    ui.answerFileDialog(map.file("own.yaml"));
    QVERIFY(
        !ui.find<QPushButton>([](QPushButton& button) { return button.text() == "Save and Open…"; }).isEnabled());
    auto& preview = ui.find<MapPreview>();
    QTest::mouseClick(&preview, Qt::LeftButton, {}, preview.pixelOf({17, 3}).toPoint());
    ui.click("Save and Open…");
    ui.answerFileDialog(map.file("out.yaml"));
    QTRY_VERIFY(fs::exists(map.file("out.yaml")));
    const auto stage = Recipe::load(map.file("out.yaml")).scenario.stage();
    QCOMPARE(stage->task.maxSteps, 777);
    QVERIFY(stage->world.terrains[0]->open({17, 3}) && !stage->world.terrains[0]->open({4, 6}));
  }
};

PILOTAGE_SUITE(MapImportTest)

}  // namespace pilotage

#include "map_import_test.moc"
