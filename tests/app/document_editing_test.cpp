#include <fmt/format.h>
#include <sys/resource.h>

#include <csignal>

#include "base/files.h"
#include "config/document.h"
#include "config/shipped.h"
#include "config/values.h"
#include "config/yaml.h"
#include "scenario/recipe.h"
#include "support/runs.h"
#include "support/suite.h"
#include "widgets/design/file_actions.h"
#include "widgets/design/part_edits.h"
#include "widgets/design/scenario_file.h"
#include "widgets/design/stage_edits.h"

namespace pilotage {

class DocumentEditingTest : public QObject {
  Q_OBJECT

  struct Editor {
    explicit Editor(const std::string& shipped = "uuv") {
      file.openText(std::string(shippedScenarios().at(shipped)), shipped);
      QObject::connect(&document, &ScenarioDocument::refused, [this](const QString& why) { refusals << why; });
    }
    ~Editor() { file.abandon(); }

    std::string valueIn(const std::string& stage, const char* path) const {
      const Node resolved = StageView::of(document.whole(), stage).resolved;
      return resolved.findPath(path) != nullptr ? resolved.findPath(path)->text() : "absent";
    }

    ScenarioDocument document;
    ScenarioFile file{document};
    QStringList refusals;
  };

  static void editAtRandom(ScenarioDocument& document, Random& random) {
    std::vector<Declaration> declarations = document.view().declarations;
    for (const Node::Entry& obstacle : document.view().written.entriesAt("world.obstacles"))
      std::ranges::copy(document.view().declarationsWithin("world.obstacles." + obstacle.key),
                        std::back_inserter(declarations));
    const Declaration declared = declarations[random.below(static_cast<int>(declarations.size()))];
    const std::vector<std::string> stages = stageNames(document.whole());
    const Node* templates = partTemplates().find(declared.path.substr(declared.path.rfind('.') + 1));
    if (random.chance(0.15)) {
      document.selectStage(
          stages.empty() || random.chance(0.3) ? "" : stages[random.below(static_cast<int>(stages.size()))]);
      const std::array<std::function<void()>, 5> actions{
          [&] { addStage(document, true); }, [&] { moveStage(document, -1); }, [&] { deleteStage(document); },
          [&] { interpolateStages(document, 1); },
          [&] { renameStage(document, fmt::format("s{}", random.bits())); }};
      actions[random.below(actions.size())]();
    } else if (declared.kind.starts_with("named") && templates != nullptr) {
      addPart(document, declared.path, templates->entries()[0].key, templates->entries()[0].value);
      if (random.chance(0.5)) removeSelection(document);
    } else if (declared.path.ends_with(".type")) {
      changeType(document, declared.path.substr(0, declared.path.size() - 5),
                 declared.choices[random.below(static_cast<int>(declared.choices.size()))]);
    } else if (declared.bounds && declared.fallback.isScalar()) {
      document.apply("Set", {{declared.path, toNode(std::clamp<double>(random.below(9), declared.bounds->min,
                                                                       declared.bounds->max))}});
      if (random.chance(0.3) && isOverridden(document, declared.path))
        (random.chance(0.5) ? liftOverride : revertOverride)(document, declared.path);
    }
  }

  QString pathFor(const QString& name) const { return folder_.filePath(name); }

  QTemporaryDir folder_;

 private Q_SLOTS:
  void openingAndSavingChangesNoByte() {
    for (const auto& [name, text] : shippedScenarios()) {
      Editor editor;
      editor.file.open(SOURCE_FOLDER "/scenarios/" + QString::fromStdString(name) + ".yaml");
      QVERIFY(editor.file.path().isEmpty());
      editor.file.saveAs(pathFor("copy.yaml"));
      QCOMPARE(readFile(pathFor("copy.yaml").toStdString()), text);
    }
    VERIFY_CONTAINS(errorOf([&] { Editor().file.saveAs(SOURCE_FOLDER "/scenarios/uuv.yaml"); }), "shipped");
  }

  void aViewBuiltFromEarlierOnesIsThatOfTheWholeDocument() {
    std::string text = "extend: rover\nworld:\n  size: [400, 260]\n  obstacles:\n";
    for (int i = 0; i < 400; ++i)
      text += fmt::format("    post_{}: {{type: circle, x: {}, y: 100, radius: 1}}\n", i, i);
    Editor editor;
    editor.file.openText(text, "posts");
    ScenarioDocument& document = editor.document;
    const auto shapesOf = [](const StageView& view) {
      std::vector<std::tuple<double, double>> shapes;
      for (const Shape& shape : view.stage ? view.stage->world.terrains[0]->obstacles() : std::vector<Shape>())
        shapes.emplace_back(shape.points[0].x, shape.radius);
      return shapes;
    };
    const std::vector<ScenarioDocument::Edit> edits{{"world.obstacles.post_7.radius", Node::scalar("3")},
                                                    {"world.obstacles.post_9.radius", Node::scalar("-1")},
                                                    {"world.obstacles.post_2", std::nullopt},
                                                    {"world.obstacles.post_9.radius", Node::scalar("2")},
                                                    {"world.obstacles.post_300.radis", Node::scalar("2")},
                                                    {"world.obstacles.post_4.x", Node::scalar("50..60")}};
    for (size_t step = 0; step < 2 * edits.size(); ++step) {
      step < edits.size() ? document.apply("Set", {edits[step]}) : document.history().undo();
      const StageView afresh = StageView::of(parseDocument({"posts.yaml", document.text()}), {});
      QVERIFY(document.view().resolved == afresh.resolved);
      QVERIFY(document.view().problems == afresh.problems);
      QCOMPARE(shapesOf(document.view()), shapesOf(afresh));
    }
    QCOMPARE(document.text(), text);
    QCOMPARE(document.view().declarationAt("world.obstacles.post_7.radius").value().unit, "m");
  }

  void savingKeepsLineEndsAndEncoding() {
    const auto bytesOf = [](const QString& text) {
      return QByteArray(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text))
          .toStdString();
    };
    writeFile(pathFor("wide.yaml").toStdString(), bytesOf("extend: uuv\r\ntitle: 港口  # 注\r\n"));
    Editor editor;
    editor.file.open(pathFor("wide.yaml"));
    editor.document.apply("Set", {{"title", Node::scalar("码头")}});
    editor.file.saveAs(pathFor("wide.yaml"));
    QCOMPARE(readFile(pathFor("wide.yaml").toStdString()), bytesOf("extend: uuv\r\ntitle: 码头  # 注\r\n"));
  }

  void randomEditsUndoToTheSameTextAndSaveToTheSameTree() {
    Random random(17);
    for (const char* name : {"uuv", "uuv-base", "convoy", "search", "mine-paper", "bicycle", "swarm"}) {
      Editor editor(name);
      for (int edit = 0; edit < 70; ++edit) editAtRandom(editor.document, random);
      QCOMPARE(editor.refusals, QStringList());
      QVERIFY(editor.document.history().count() > 20);
      editor.file.saveAs(pathFor("edited.yaml"));
      QVERIFY(loadDocument(pathFor("edited.yaml").toStdString()) == editor.document.whole());
      editor.document.history().setIndex(0);
      QCOMPARE(editor.document.text(), shippedScenarios().at(name));
    }
  }

  void anOverrideIsMarkedRevertedAndLifted() {
    Editor editor;
    const char* path = "world.obstacles.rocks.count";
    editor.document.selectStage("traffic");
    QVERIFY(!isOverridden(editor.document, path));
    editor.document.apply("Set", {{path, toNode(7)}});
    QVERIFY(isOverridden(editor.document, path));
    QCOMPARE(editor.valueIn("traffic", path) + editor.valueIn("", path), "72");
    revertOverride(editor.document, path);
    QCOMPARE(QString::fromStdString(editor.document.text()).right(900),
             QString::fromUtf8(shippedScenarios().at("uuv").data()).right(900));
    editor.document.selectStage("five_rocks");
    liftOverride(editor.document, path);
    for (const char* stage : {"", "open_water", "traffic"}) QCOMPARE(editor.valueIn(stage, path), "4");
  }

  void aPartIsRenamedAndDeletedInEveryStage() {
    Editor editor;
    renamePart(editor.document, "world.obstacles.rocks", "stones");
    QCOMPARE(editor.valueIn("five_rocks", "world.obstacles.stones.count"), "4");
    QCOMPARE(editor.valueIn("five_rocks", "world.obstacles.stones.radius"), "8..16");
    QCOMPARE(editor.valueIn("five_rocks", "world.obstacles.rocks.count"), "absent");
    removeSelection(editor.document);
    QCOMPARE(Recipe::compile(editor.document.whole()).scenario.stage("five_rocks")->world.scattered.size(), 2);
  }

  void aChangeOfTypeKeepsWhatStillApplies() {
    Editor editor;
    changeType(editor.document, "world.obstacles.traffic", "box");
    QCOMPARE(editor.valueIn("", "world.obstacles.traffic.motion.length"), "120");
    changeType(editor.document, "vehicles.submarine.body", "circle");
    QCOMPARE(errorOf([&] { Recipe::compile(editor.document.whole()); }), "");
  }

  void stagesAreInterpolatedMovedAndRenamed() {
    Editor editor;
    editor.document.selectStage("one_rock");
    interpolateStages(editor.document, 3);
    const std::vector<std::string> names = stageNames(editor.document.whole());
    for (int i = 0; i <= 4; ++i)
      QCOMPARE(editor.valueIn(names[1 + i], "world.obstacles.rocks.count"), std::to_string(i));
    moveStage(editor.document, -1);
    renameStage(editor.document, "first");
    const Scenario scenario = Recipe::compile(editor.document.whole()).scenario;
    QCOMPARE(editor.refusals, QStringList());
    QVERIFY(scenario.stages.size() == 8 && scenario.stages[0]->name == "first" &&
            scenario.stage()->name == "traffic");
  }

  void aFailedSaveLosesNothing() {
    Editor editor;
    editor.file.saveAs(pathFor("kept.yaml"));
    editor.document.apply("Set", {{"title", Node::scalar("Changed")}});
    // A limit on the size of files fails a write part-way, as a full disk does.
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit small{100, limit.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const QString error = errorOf([&] { editor.file.saveAs(pathFor("kept.yaml")); });
    setrlimit(RLIMIT_FSIZE, &limit);
    VERIFY_CONTAINS(error, "cannot write");
    VERIFY_CONTAINS(errorOf([&] { editor.file.saveAs(pathFor("absent/kept.yaml")); }), "cannot write");
    QCOMPARE(readFile(pathFor("kept.yaml").toStdString()), shippedScenarios().at("uuv"));
    QVERIFY(editor.file.modified() && editor.file.path() == pathFor("kept.yaml") &&
            !QFile::exists(pathFor("kept.yaml.partial")));
  }

  void savingElsewhereKeepsWhatItExtends() {
    writeFile(pathFor("parent.yaml").toStdString(), "extend: uuv\nsummary: Mine\n");
    writeFile(pathFor("child.yaml").toStdString(), "extend: parent.yaml\n");
    QDir(folder_.path()).mkdir("inner");
    Editor editor;
    editor.file.open(pathFor("child.yaml"));
    editor.file.saveAs(pathFor("inner/child.yaml"));
    QCOMPARE(Recipe::load(pathFor("inner/child.yaml").toStdString()).scenario.summary, "Mine");
    QSignalSpy noticed(&editor.file, &ScenarioFile::changedOnDisk);
    writeFile(pathFor("inner/child.yaml").toStdString(), "extend: rover\n");
    QVERIFY(noticed.wait());
  }

  void unsavedWorkIsRecovered() {
    std::string typed;
    {
      ScenarioDocument document;
      ScenarioFile file(document);
      file.openText("extend: uuv\n", "mine");
      document.apply("Set", {{"title", Node::scalar("Lost")}});
      typed = document.text();
      QTest::qWait(1200);
      QVERIFY(!ScenarioFile::canRecover());  // it is still open
    }
    QVERIFY(ScenarioFile::canRecover());
    Editor editor;
    editor.file.recover(ScenarioFile::abandonedCopy());
    QVERIFY(editor.document.text() == typed && editor.file.modified() && !ScenarioFile::canRecover());
  }

  void dismissingTheOfferKeepsTheWork() {
    const auto answer = [](const QString& choice) {
      Editor editor;
      FileActions bar(editor.document, editor.file);
      bar.offerRecovery();
      const auto buttons = bar.findChildren<QPushButton*>();
      (*std::ranges::find(buttons, choice, &QPushButton::text))->click();
      return bar.isHidden();
    };
    while (ScenarioFile::canRecover()) QFile::remove(ScenarioFile::abandonedCopy());
    {
      ScenarioDocument document;
      ScenarioFile closed(document);
      document.reset("extend: uuv\ntitle: Unsaved\n", "mine.yaml");
    }
    QVERIFY(answer("Dismiss"));
    QVERIFY(readFile(ScenarioFile::abandonedCopy().toStdString()).find("Unsaved") != std::string::npos);
    QVERIFY(answer("Delete Them") && !ScenarioFile::canRecover());
  }

  void savingSparesWhatIsExtendedAndARunsScenario() {
    writeFile(pathFor("first.yaml").toStdString(), "extend: uuv\n");
    writeFile(pathFor("second.yaml").toStdString(), "extend: first.yaml\n");
    writeFile(pathFor("third.yaml").toStdString(), "extend: second.yaml\n");
    Editor editor;
    editor.file.open(pathFor("third.yaml"));
    for (const char* name : {"first.yaml", "second.yaml"})
      VERIFY_CONTAINS(errorOf([&] { editor.file.saveAs(pathFor(name)); }), "extends that file");
    ScratchRuns runs;
    const fs::path own = runs.trained("uuv", tiny({"training.steps=16"})).scenarioFile();
    VERIFY_CONTAINS(errorOf([&] { editor.file.saveAs(QString::fromStdString(own)); }), "belongs to the run");
  }
};

PILOTAGE_SUITE(DocumentEditingTest)

}  // namespace pilotage

#include "document_editing_test.moc"
