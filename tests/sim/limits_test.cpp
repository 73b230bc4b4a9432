#include <fmt/format.h>

#include "base/files.h"
#include "support/scenes.h"
#include "support/suite.h"

namespace pilotage {

/// The numbers in docs/limits.md.
class LimitsTest : public QObject {
  Q_OBJECT

  /// The text of a file that extends the open square and has this many of something.
  using Writer = std::function<std::string(int)>;

  /// `{0}` in the pattern is the repeat's number.
  static std::string repeated(const std::string& pattern, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i);
    return text;
  }

  static std::string arc(int count) {
    std::string text = "[";
    for (int i = 0; i < count; ++i)
      text += fmt::format("[{:.5f}, {:.5f}],", 70 + 25 * std::cos(6.0 * i / count),
                          50 + 25 * std::sin(6.0 * i / count));
    return text + "]";
  }

  static void row(const char* name, int limit, const Writer& write, const char* refusal = "") {
    QTest::newRow(name) << limit << write << (*refusal != 0 ? refusal : QString("limit of %1").arg(limit));
  }

  static void group(const char* name, int limit, const std::string& head, const std::string& part) {
    row(name, limit, [=](int count) { return head + repeated("     k{0}: " + part + "\n", count); });
  }

  std::string saved(const std::string& name, const std::string& text) const {
    std::string file = files_.filePath(name.c_str()).toStdString();
    writeFile(file, text);
    return file;
  }

  void addRowsOfFiles() const {
    row(
        "bytes", 8 << 20, [](int count) { return std::string(count - kHead.size(), '#'); }, "limit of 8 MB");
    row("lines", 1'000'000, [](int count) { return std::string(count - 1, '\n'); });
    row("values", 1'000'000, [](int count) {
      return "on_import: [&a [" + repeated("1,", 998) + "], " + repeated("*a,", 999) +
             repeated("1,", count - 999'005) + "]";
    });
    const auto nested = [](int depth, const char* inside) {
      return repeated("[", depth) + inside + repeated("]", depth);
    };
    row("nesting", 32, [=](int count) { return "on_import: " + nested(count - 1, ""); });
    row("nesting through an alias", 32,
        [=](int count) { return "on_import: [&a " + nested(20, "") + ", " + nested(count - 22, "*a") + "]"; });
  }

  static void addRowsOfParts() {
    group("named parts", 1000, "task:\n report:\n     gone: none\n", "1");
    group("sensors", 256, "vehicles:\n hull:\n  sensors:\n     sonar: none\n", "{{beams: 1}}");
    group("stages", 100, "curriculum:\n stages:\n", "{{}}");
    group("rooms", 10'000, "world:\n layout:\n  roadways: {a: {points: [[9, 50], [30, 50]]}}\n  rooms:\n",
          "{{corner: [{0}0, 90]}}");
    group("roadways", 10'000, "world:\n layout:\n  rooms: {a: {size: [80, 80]}}\n  roadways:\n",
          "{{points: [[{0}0, 90], [{0}1, 90]]}}");
    group("zones", 10'000, kRoad + "  points: [[0, 0], [999, 0]]\n  zones:\n", "{{from: 1, to: 2}}");
    row("obstacles", 100'000, [](int count) {
      return "world:\n obstacles:\n" + repeated("  k{0}: {{count: 0..10000}}\n", 9) +
             fmt::format("  last: {{count: 0..{}}}", count - 90'000);
    });
    row("vehicles", 1024, [](int count) {
      return "vehicles:\n" + repeated(" k{0}: {{count: 250}}\n", 4) +
             fmt::format(" hull: {{count: {}}}", count - 1000);
    });
  }

  static void addRowsOfSizes() {
    row("corners", 5000,
        [](int count) { return "world: {obstacles: {p: {type: polygon, points: " + arc(count) + "}}}"; });
    row("points of a roadway", 5000,
        [](int count) { return "world: {layout: {roadways: {p: {points: " + arc(count) + "}}}}"; });
    row("points of a wall", 20'000,
        [](int count) { return "world: {obstacles: {p: {type: wall, points: " + arc(count) + "}}}"; });
    row("points of a route", 100'000,
        [](int count) { return kRoad + "  points: [" + repeated("[{0}, 0],", count) + "]"; });
    row("junctions", 200'000, [](int count) {
      return fmt::format(
          "world: {{size: [{}, 8.6], layout: {{type: generated, count: 1, spacing: 5, width: 2.5}}}}",
          std::ceil(count / 2.0) * 5 - 1.4);
    });
    row(
        "beams", 16'384,
        [](int count) { return fmt::format("vehicles: {{hull: {{sensors: {{sonar: {{beams: {}}}}}}}}}", count); },
        "from 1 to 16384");
    row(
        "observed values", 100'000,
        [](int count) {
          return "vehicles:\n hull:\n  sensors:\n" + repeated("   k{0}: {{beams: 16000}}\n", 6) +
                 fmt::format("   sonar: {{beams: {}}}", count - 96'000);
        },
        "100000 observed values");
    row(
        "characters of formulas", 19'999,
        [](int count) { return "task: {rewards: {a: x, b: x" + std::string(count - 6, ' ') + "+y}}"; },
        "limit of 20000");
    row("nesting of a formula", 100, [](int count) {
      return "task: {rewards: {a: " + repeated("(", count) + "x" + repeated(")", count) + "}}";
    });
  }

  /// Asking for the declarations leaves out the trial episodes, for which these worlds have no room.
  QString errorIn(const std::string& text) const {
    saved("square.yaml", kOpenSquare);
    return errorOf([&] {
      std::vector<Declaration> declarations;
      Recipe::compile(loadDocument(saved("mine.yaml", kHead + text)),
                      {.trains = false, .declarations = &declarations});
    });
  }

  static inline const std::string kHead = "extend: square.yaml\n";
  static inline const std::string kRoad = "vehicles: {hull: {dynamics: {type: truck}}}\nworld:\n route:\n";
  QTemporaryDir files_;

 private Q_SLOTS:
  void aLimitIsReachedAndNotPassed_data() const {
    QTest::addColumn<int>("limit");
    QTest::addColumn<Writer>("write");
    QTest::addColumn<QString>("refusal");
    addRowsOfFiles();
    addRowsOfParts();
    addRowsOfSizes();
  }

  void aLimitIsReachedAndNotPassed() const {
    QFETCH(int, limit);
    QFETCH(Writer, write);
    QFETCH(QString, refusal);
    QCOMPARE(errorIn(write(limit)), "");
    VERIFY_CONTAINS(errorIn(write(limit + 1)), refusal);
  }

  void aChainHasAtMost16FilesAnd16MiB() const {
    const auto errorInChain = [&](int files, int bytes) {
      std::string file = saved("0.yaml", "title: " + std::string(bytes % files + bytes / files - 7, 'x'));
      for (int link = 1; link < files; ++link)
        file = saved(fmt::format("{}.yaml", link),
                     fmt::format("{:#<{}}", fmt::format("extend: {}.yaml\n", link - 1), bytes / files));
      return errorOf([&] { loadDocument(file); });
    };
    QCOMPARE(errorInChain(16, 16 << 20), "");
    VERIFY_CONTAINS(errorInChain(17, 1000), "limit of 16 files");
    VERIFY_CONTAINS(errorInChain(3, (16 << 20) + 1), "16 MB in all");
  }

  void aPathHasAtMost32Keys() {
    QCOMPARE(errorOf([] { withOverrides({}, {repeated("a.", 31) + "a=1"}); }), "");
    VERIFY_CONTAINS(errorOf([] { withOverrides({}, {repeated("a.", 32) + "a=1"}); }), "limit of 32");
  }

  void commentsAreNeitherValuesNorLevels() const { QCOMPARE(errorIn(repeated("# [0, 1, 2, 3)\n", 300'000)), ""); }
};

PILOTAGE_SUITE(LimitsTest)

}  // namespace pilotage

#include "limits_test.moc"
