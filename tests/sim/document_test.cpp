#include <fmt/format.h>
#include "base/files.h"
#include "config/shipped.h"
#include "config/yaml.h"
#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

class DocumentTest : public QObject {
  Q_OBJECT

  static Problems problemsIn(const std::string& text) {
    try {
      return Recipe::read(parseDocument({"mine.yaml", text}), {.trains = false}).problems;
    } catch (const ScenarioError& error) {
      return error.problems();
    }
  }

 private Q_SLOTS:
  void namesEachFault_data() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<int>("line");
    QTest::addColumn<QString>("path");
    QTest::addColumn<QString>("advice");
    const auto row = [](const char* name, const char* text, int line, const char* path, const char* advice) {
      QTest::newRow(name) << text << line << path << advice;
    };
    row("misspelt key", "task:\n  max_stpes: 5", 3, "task.max_stpes", "did you mean 'max_steps'");
    row("wrong type", "task:\n  step: [1]", 3, "task.step",
        "expected a number, or a range such as 2..5, found a list");
    row("out of range", "task:\n\n  max_steps: -4", 4, "task.max_steps", "use a value from 1 to");
    row("fraction", "task: {frames: 2.5}", 2, "task.frames", "whole number");
    row("unknown signal", "task:\n  rewards:\n    a: 2 * goal_distanse", 4, "task.rewards.a", "'goal_distance'");
    row("unknown previous", "task:\n  rewards:\n    a: prev_sped", 4, "task.rewards.a", "'speed'");
    row("syntax", "task:\n  rewards:\n    a: 2 * (speed", 4, "task.rewards.a", "parenthesis");
    row("assignment", "task:\n  ends:\n    a: {when: contact = 1}", 4, "task.ends.a.when", "'=='");
    row("comma in formula", "task:\n  rewards:\n    a: 0,5 * speed", 4, "task.rewards.a", "decimal mark");
    row("bare not", "task:\n  rewards:\n    a: !contact", 4, "task.rewards.a", "quotes");
    row("collinear", "world:\n  obstacles:\n    p:\n      type: polygon\n      points: [[0,0],[1,1],[2,2]]", 6,
        "world.obstacles.p.points", "one line");
    row("bow tie", "world:\n  obstacles:\n    p: {type: polygon, points: [[0,0],[2,2],[2,0],[0,2]]}", 4,
        "world.obstacles.p.points", "crosses itself");
    row("unknown type", "world:\n  obstacles:\n    p: {type: circel, radius: 3}", 4, "world.obstacles.p.type",
        "'circle'");
    row("backward range", "world:\n  obstacles:\n    reef: {radius: 9..3}", 4, "world.obstacles.reef.radius",
        "3..9");
    row("decimal comma", "task:\n  step: 0,5", 3, "task.step", "decimal mark");
    row("decimal commas in braces", "world: {obstacles: {p: {x: 1,5, y: 2,5}}}", 2, "world.obstacles.p.5",
        "decimal mark");
    row("decimal comma in a term", "task: {rewards: {a: 0,5 * speed}}", 2, "task.rewards.5 * speed",
        "decimal mark");
    row("decimal comma in a pair", "world: {size: [300,5, 200]}", 2, "world.size", "decimal mark");
    row("misspelt order", "curriculum: {order: [open_watr]}", 2, "curriculum.order", "did you mean 'open_water'");
    row("spacing that cannot be kept",
        "world: {size: [1000, 20], layout: {type: generated, count: 1}, obstacles: none}\nvehicles: {submarine: "
        "{body: {length: 1, width: 1}, start: {replace: true}, goal: {replace: true}}}\ncurriculum: none",
        2, "world.layout.spacing", "25.5 m apart");
    row("duplicate", "task:\n  step: 1\n  step: 2", 4, "task.step", "duplicate key");
    row("no-break space", "task:\n  step:\u00a01\n  frames: 4", 4, "task", "line 3 has a no-break space");
    row("tab", "task:\n\tstep: 1", 3, "", "tab");
    row("in a stage", "curriculum:\n  stages:\n    traffic:\n      set:\n        task.stp: 2", 6, "task.stp",
        "stage 'traffic'");
    row("stage changes spaces", "curriculum:\n  stages:\n    traffic:\n      set: {task.frames: 2}", 5,
        "curriculum.stages.traffic.set", "cannot change");
    row("no room", "vehicles:\n  submarine:\n    start: {x: 1}", 4, "vehicles.submarine.start", "no room");
    row("choice in capitals", "world: {look: WATER}", 2, "world.look", "did you mean 'water'");
    row("type in capitals", "world: {obstacles: {p: {type: BOX}}}", 2, "world.obstacles.p.type",
        "did you mean 'box'");
    row("key in capitals", "task: {STEP: 1}", 2, "task.STEP", "did you mean 'step'");
    row("misspelt replace", "task: {ends: {replace: ture}}", 2, "task.ends.replace", "true or false");
    row("merge of a number", "task:\n  <<: 3", 3, "task.<<", "a map or a list of maps");
    row("two merges", "task:\n  <<: {step: 1}\n  <<: {frames: 2}", 4, "task.<<", "write one list");
    row("merge in a path", "curriculum: {stages: {traffic: {set: {task.ends.<<: {when: 0}}}}}", 2, "task.ends.<<",
        "not in a path");
    row("newer format", "format: 2", 2, "format", "newer");
  }

  void namesEachFault() {
    QFETCH(QString, text);
    QFETCH(int, line);
    QFETCH(QString, path);
    QFETCH(QString, advice);
    const Problems problems = problemsIn("extend: uuv-base\n" + text.toStdString() + "\n");
    QCOMPARE(problems.size(), 1);
    QCOMPARE(problems[0].file, "mine.yaml");
    QCOMPARE(problems[0].line, line);
    QCOMPARE(QString::fromStdString(problems[0].path), path);
    VERIFY_CONTAINS(QString::fromStdString(problems[0].message), advice);
  }

  void reportsEveryFaultAtOnce() {
    QCOMPARE(problemsIn("extend: uuv\ntitel: x\ntask: {step: no, rewards: {a: nonsense}}\nworld: {size: 3}").size(),
             4);
  }

  void extendsByRelativePathAndKeepsOrder() {
    const QTemporaryDir folder;
    const fs::path root = folder.path().toStdString();
    fs::create_directory(root / "子 目录");
    writeFile(root / "base.yaml", kOpenSquare);
    writeFile(root / "子 目录/mine.yaml",
              "extend: ../base.yaml\nvehicles: {hull: {sensors: {clock: {type: formula, value: time}, sonar: "
              "{beams: 5}}}}");
    const Scenario scenario = compileScene(loadDocument(root / "子 目录/mine.yaml"));
    QCOMPARE(scenario.name, "mine");
    QCOMPARE(scenario.spaces()[0].segments[0].size, 5);
    QCOMPARE(scenario.spaces()[0].segments[0].high, 200.0);
    QCOMPARE(scenario.spaces()[0].segments[1].name, "clock");
    writeFile(root / "base.yaml", "extend: 子 目录/mine.yaml");
    VERIFY_CONTAINS(errorOf([&] { loadDocument(root / "base.yaml"); }), "circle");
  }

  void aWarningHidesNoError() {
    QVERIFY(hasErrors(
        Recipe::read(withOverrides(loadShipped("uuv"), {"curriculum.stages.one_rock=nonsense"})).problems));
  }

  void noneTakesAPartAway() {
    const Scenario scenario =
        compileScene(loadShipped("uuv"), {"vehicles.submarine.sensors.bearing=none", "task.rewards.goal=none"});
    QCOMPARE(scenario.spaces()[0].frameSize(), 11);
    QCOMPARE(scenario.stage()->task.termNames, (std::vector<std::string>{"progress", "nearness", "collision"}));
  }

  void aFlagMayBeInAnyLetterCase() {
    for (const std::string yes : {"True", "TRUE", "Yes", "ON"}) {
      const auto stage = compileScene(loadShipped("uuv"), {"task.shared_reward=" + yes, "world.walled=Off",
                                                           "task.rewards={a: 1, replace: " + yes + "}"})
                             .stage();
      QVERIFY(stage->task.sharedReward);
      QCOMPARE(stage->task.termNames, std::vector<std::string>{"a"});
    }
  }

  void mergeKeysBringInOtherMaps() {
    const auto merged = [](const std::string& text) {
      const std::string anchors = "a: &a {p: 1, q: {r: 1, s: 1}}\nb: &b {<<: *a, t: 2, p: 2}\n";
      return QString::fromStdString(emitInline(*parseYaml({"merges", anchors + text}).find("c"), false));
    };
    QCOMPARE(merged("c: {<<: *a, u: 3}"), "{p: 1, q: {r: 1, s: 1}, u: 3}");
    QCOMPARE(merged("c: {q: {r: 3}, <<: *a}"), "{q: {r: 3}, p: 1}");
    QCOMPARE(merged("c:\n  <<: *b\n  q: 3"), "{p: 2, q: 3, t: 2}");
    QCOMPARE(merged("c: {<<: [*a, *b], q: 3}"), "{p: 1, q: 3, t: 2}");
    QCOMPARE(merged("c:\n  <<:\n    - *b\n    - {u: 3, t: 3}\n  q: 3"), "{p: 2, q: 3, t: 2, u: 3}");
  }

  void refusesAMergeBomb() {
    std::string text = "a0: &a0 {x: 1}\n";
    for (int i = 1; i < 12; ++i)
      text +=
          fmt::format("a{0}: &a{0} {{<<: [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]}}\n", i, i - 1);
    VERIFY_CONTAINS(errorOf([&] { parseYaml({"bomb", text}); }), "more values than the limit");
  }

  void filesAsPeopleSaveThemReadAlike() {
    const QString text = QString::fromUtf8(shippedScenarios().at("uuv-base").data());
    const QString windows = QString(text).replace("\n", "\r\n");
    const QByteArray utf16 = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(windows);
    const QByteArray mixed = text.toUtf8().replace("\n ", "\r ");
    const QByteArray oldMac =
        QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(QString(text).replace('\n', '\r'));
    for (const QByteArray& saved :
         {windows.toUtf8(), mixed, oldMac, QByteArray("\xEF\xBB\xBF" + text.toUtf8()), utf16}) {
      QVERIFY(parseYaml({"a", saved.toStdString()}) == parseYaml({"b", text.toStdString()}));
    }
    QCOMPARE(squareWith({"task.max_steps=1e3"}).stage().task.maxSteps, 1000);
    QVERIFY(problemsIn("extend: uuv\nformat: 1.0").empty());
  }

  void anyNumberCanBeARange() {
    const auto stage =
        compileScene(loadShipped("uuv"),
                     {"vehicles.submarine={dynamics: {speed: 1..3}, sensors: {sonar: {range: 40..60}}}"})
            .stage();
    QCOMPARE(stage->groups[0].spaces.segments[0].high, 60.0);
    std::vector<double> speeds;
    World world;
    for (int seed = 0; seed < 300; ++seed) {
      world.reset(stage, seed);
      QCOMPARE(world.stage().name, "traffic");
      speeds.push_back(signalOf(world, "speed"));
    }
    QVERIFY(std::ranges::min(speeds) == 1 && std::ranges::max(speeds) == 3);
    VERIFY_NEAR(std::accumulate(speeds.begin(), speeds.end(), 0.0) / 300, 2, 0.1);
  }

  void refusesAnAliasBomb() {
    std::string text = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
    for (int i = 1; i < 12; ++i)
      text += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
    VERIFY_CONTAINS(errorOf([&] { parseYaml({"bomb", text}); }), "limit");
  }

  void resolvedTextCompilesToItself() {
    for (const auto& entry : shippedScenarios()) {
      const Scenario first = compileScene(loadShipped(entry.first));
      const std::string text = emitYaml(first.resolved);
      const Scenario second = compileScene(parseDocument({"resolved.yaml", text}));
      QCOMPARE(emitYaml(second.resolved), text);
      for (size_t stage = 0; stage < first.stages.size(); ++stage) {
        World one;
        World other;
        one.reset(first.stages[stage], 5);
        other.reset(second.stages[stage], 5);
        QCOMPARE(observed(one), observed(other));
      }
    }
  }
};

PILOTAGE_SUITE(DocumentTest)

}  // namespace pilotage

#include "document_test.moc"
