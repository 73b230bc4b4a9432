#include <sys/resource.h>

#include "formats/ros_map.h"
#include "program.h"
#include "support/drawn_map.h"
#include "support/suite.h"

namespace pilotage {

class InputTest : public QObject {
  Q_OBJECT

  static QByteArray utf16(const QString& text, QStringConverter::Encoding order) {
    return QStringEncoder(order, QStringEncoder::Flag::WriteBom)(text);
  }

  static QByteArray numbered(const char* pattern, int count) {
    QByteArray text;
    for (int i = 0; i < count; ++i) text += QByteArray(pattern).replace("#", QByteArray::number(i));
    return text;
  }

  static std::vector<QByteArray> waysToSave(const QString& text) {
    const QString windows = QString(text).replace("\n", "\r\n");
    return {windows.toUtf8(), "\xEF\xBB\xBF" + text.toUtf8(), text.toUtf8().replace('\n', '\r'),
            utf16(windows, QStringConverter::Utf16LE), utf16(text, QStringConverter::Utf16BE)};
  }

  QString saved(const QString& name, const QByteArray& bytes) const {
    writeFile(files_.filePath(name).toStdString(), bytes.toStdString());
    return files_.filePath(name);
  }

  const QString scenario_ =
      "# 上三\nextend: uuv\nname: 潜艇 一号\nworld:\n  obstacles:\n    礁 石: {type: circle, count: 2e0, radius: "
      "2.5}\n";
  QTemporaryDir files_;

 private Q_SLOTS:
  void aScenarioReadsAlikeHoweverItIsSaved() {
    const std::string clean = Recipe::load(saved("clean.yaml", scenario_.toUtf8()).toStdString()).resolvedText();
    for (const QByteArray& bytes : waysToSave(scenario_))
      QCOMPARE(Recipe::load(saved("我的 场景.yaml", bytes).toStdString()).resolvedText(), clean);
    for (const QByteArray& bytes : waysToSave("extend: uuv\ntask:\n\tframes: 2\n"))
      VERIFY_CONTAINS(errorOf([&] { Recipe::load(saved("tab.yaml", bytes).toStdString()); }),
                      ":3: error: this line is indented with a tab");
  }

  void aMapReadsAlikeHoweverItIsSaved() {
    const DrawnMap drawn;
    const RosMap clean = RosMap::read(drawn.save());
    fs::rename(drawn.file("room.pgm"), drawn.file("一楼 地图.pgm"));
    const QString text = QString::fromStdString(readFile(drawn.file("room.yaml")))
                             .replace("room.pgm", "一楼 地图.pgm")
                             .replace("0.1\n", "1e-1\n");
    for (const QByteArray& bytes : waysToSave(text)) {
      writeFile(drawn.file("一楼 地图.yaml"), bytes.toStdString());
      const RosMap map = RosMap::read(drawn.file("一楼 地图.yaml"));
      QVERIFY(map.cells == clean.cells && map.resolution == clean.resolution);
    }
    for (const auto& [to, cause] : {std::pair("resolution: 0,1", "decimal mark"),
                                    {"negate: 1\nresolution: 0.1", "duplicate key 'negate'"},
                                    {"\tresolution: 0.1", "tab"}}) {
      const fs::path file = drawn.save("resolution: 0.1", to);
      VERIFY_CONTAINS(errorOf([&] { RosMap::read(file); }), cause);
    }
  }

  void theLocaleChangesNoResult() {
    const QString file = saved("我的 场景.yaml", scenario_.toUtf8());
    QSet<QString> results;
    for (const auto& [language, encoding] : {std::pair("C", "UTF-8"), {"de_DE", "ISO-8859-1"}, {"zh_CN", "GBK"}}) {
      const QString name = QString("%1.%2").arg(language, encoding);
      if (QProcess::execute("localedef", {"-i", language, "-f", encoding, files_.filePath(name)}) != 0)
        QSKIP("needs Debian's `locales`");
      const QByteArray folder = files_.path().toUtf8();
      const QByteArray locale = name.toUtf8();
      qputenv("LOCPATH", folder);
      qputenv("LC_ALL", locale);
      const QString out = files_.filePath(name + " 轨迹.csv");
      const Program program({"record", "uuv", "--scenario", file, "--out", out});
      for (const char* variable : {"LOCPATH", "LC_ALL"}) qunsetenv(variable);
      QCOMPARE(program.status, 0);
      results << QString::fromStdString(readFile(out.toStdString()));
    }
    QCOMPARE(results.size(), 1);
  }

  void pastALimitTheRefusalIsQuick_data() {
    QTest::addColumn<QByteArray>("text");
    const auto row = [&](const char* name, const QByteArray& text) {
      QTest::newRow(name) << "extend: uuv\n" + text;
    };
    const auto times = [](const char* text, int count) { return QByteArray(text).repeated(count); };
    row("file size", times("# x\n", 2'500'000));
    row("nesting", "title: " + times("[", 7'000'000));
    row("nesting in blocks", "title:\n " + times("- ", 1'000'000));
    row("values", "title: [" + times("1,", 3'000'000) + "]");
    row("lines", times("\n", 7'000'000));
    row("values after a quoted #", "title: [\" #\", " + times("1,", 3'000'000) + "]");
    row("merges", "a: &a {" + numbered("k#: 1,", 10'000) + "}\nb: [" + times("{<<: *a},", 999) + "]");
    row("aliases",
        "a: &a [" + times("1,", 999) + "]\nb: &b [" + times("*a,", 999) + "]\nc: [" + times("*b,", 999) + "]");
    row("aliases of a long text",
        "title: &a " + times("x", 1'000'000) + "\nsummary: [" + times("*a,", 100'000) + "]");
    for (int link = 0; link < 20; ++link)
      saved(QString("link%1.yaml").arg(link), QString("extend: link%1.yaml").arg(link + 1).toUtf8());
    QTest::newRow("extend") << QByteArray("extend: link0.yaml");
    row("corners", "world: {obstacles: {p: {type: polygon, points: [" + numbered("[#, 1],", 6000) + "]}}}");
    row("points of a wall", "world: {obstacles: {p: {type: wall, points: [" + numbered("[#, 1],", 30'000) + "]}}}");
    row("obstacles", "world:\n obstacles:\n" + numbered("  k#: {count: 10000}\n", 1000));
    row("junctions", "world: {size: [5000, 5000], layout: {type: generated, count: 1000}}");
    row("vehicles", "vehicles:\n" + numbered(" k#: {count: 64}\n", 900));
    row("beams", "vehicles:\n submarine:\n  sensors:\n" + numbered("   k#: {type: range, beams: 16384}\n", 200));
    row("length of formulas", "task: {rewards: {a: " + times("x+", 500'000) + "1}}");
    row("length of formulas together", "task:\n rewards:\n" + numbered("  k#: " + times("x+", 500) + "1\n", 900));
    row("number of formulas", "task:\n rewards:\n" + numbered("  k#: 1\n", 30'000));
    row("memory of a replay",
        "vehicles: {submarine: {sensors: {sonar: {beams: 9999}}}}\ntraining: {replay: {size: 1e9}}");
    const QByteArray crowd = "vehicles: {submarine: {count: 256}}\n";
    row("memory of networks", crowd + "training: {team: each, batch: 1, hidden: [" + times("4096,", 16) + "]}");
    row("memory of a batch", crowd + "training: {batch: 65536, hidden: [4096]}");
    row("memory of worlds",
        "vehicles: {submarine: {count: 64, sensors: {sonar: {beams: 9999}}}}\ntask: {frames: 64}\ntraining: "
        "{worlds: 4096, batch: 1, hidden: [1], replay: {size: 1000}}");
    row("memory of a rollout",
        "task: {frames: 64}\ntraining: {algorithm: ppo, worlds: 4096, ppo: {rollout: 65536, memory: 4096}}");
  }

  void pastALimitTheRefusalIsQuick() {
    QFETCH(QByteArray, text);
    const QString file = saved("large.yaml", text);
    const auto used = [] {
      rusage usage{};
      getrusage(RUSAGE_CHILDREN, &usage);
      return usage;
    };
    const rusage before = used();
    const Program program({"check", file});
    QCOMPARE(program.status, 2);
    VERIFY_CONTAINS(program.errors.left(1000), "limit of");
    if (kSanitized) return;
    const timeval after = used().ru_utime;
    QVERIFY(after.tv_sec - before.ru_utime.tv_sec + (after.tv_usec - before.ru_utime.tv_usec) * 1e-6 < 2);
    QVERIFY(used().ru_maxrss < 500'000);
  }

  void anImagePastTheLimitIsNotRead() {
    const DrawnMap drawn;
    const fs::path description = drawn.save();
    writeFile(drawn.file("room.pgm"), "P5\n30000 30000\n255\n");
    VERIFY_CONTAINS(errorOf([&] { RosMap::read(description); }), "limit of 50 million");
  }
};

PILOTAGE_SUITE(InputTest)

}  // namespace pilotage

#include "input_test.moc"
