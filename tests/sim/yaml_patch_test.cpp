#include "config/yaml_patch.h"
#include <fmt/format.h>

#include "base/random.h"
#include "config/document.h"
#include "config/edits.h"
#include "config/shipped.h"
#include "config/yaml.h"
#include "support/suite.h"

namespace pilotage {

class YamlPatchTest : public QObject {
  Q_OBJECT

  static constexpr const char* kMerging = R"(
flow: &flow {a: 1, b: &two 2, c: {d: 3}}
block: &block
  e: *two
  a: 4
after: {<<: *flow, b: 5, f: 6}
before: {f: 6, c: 7, <<: *flow}
both: &both
  <<: [*block, *flow]
  c: {<<: *block}
listed:
  g: 8
  <<:
    - *both
    - {h: 9}
  a: 10
within:
  <<: &inner {i: 11, j: 12}
  j: 13
again: {<<: *inner}
whole: *both
)";

  static std::string patched(const std::string& text, const std::function<Node(const Node&)>& change) {
    const Node tree = parseYaml({"a", text});
    return patchYaml({"a", text}, tree, change(tree)).value().text;
  }

  static std::string with(const std::string& text, const char* path, const char* value) {
    return patched(text, [&](const Node& tree) { return withValue(tree, path, parseTyped({"", value})); });
  }

  /// The paths of the values in maps whose keys have no dots.
  static void listPaths(const Node& node, const std::string& path, std::vector<std::string>& paths) {
    for (const auto& [key, value] : node.entries()) {
      if (key.find('.') == std::string::npos)
        listPaths(value, std::string(paths.emplace_back(joinPath(path, key))), paths);
    }
  }

  static QStringList commentsIn(const std::string& text) {
    QStringList comments;
    for (const auto& match : QRegularExpression("#.*").globalMatch(QString::fromStdString(text)))
      comments << match.captured();
    return comments;
  }

 private Q_SLOTS:
  void touchesOnlyWhatChanges() {
    QCOMPARE(with("a:   1   # one\nb: 2\n", "a", "5"), "a:   5   # one\nb: 2\n");
    QCOMPARE(with("a: {x: 1,  y: 2}\n", "a.y", "min(1, 2)"), "a: {x: 1,  y: \"min(1, 2)\"}\n");
    QCOMPARE(with("a:\n  x: 1  # c\n\nb: 2", "a.y", "[1, 2]"), "a:\n  x: 1  # c\n  y: [1, 2]\n\nb: 2");
    QCOMPARE(with("名: 值 # 注\nb:\nc: 'it''s'", "b", "3"), "名: 值 # 注\nb: 3\nc: 'it''s'");
    QCOMPARE(with("a: 1", "b.c.d", "2"), "a: 1\nb: {c: {d: 2}}\n");
    QCOMPARE(with("a: {x: {r: 1}}  # c\n", "a.y", "{r: 2}"), "a:  # c\n  x: {r: 1}\n  y: {r: 2}\n");
    QCOMPARE(with("a: >-\n  one\n  two\nb: 1\n", "a", "three"), "a: three\nb: 1\n");
    QCOMPARE(QString::fromStdString(
                 patched("a:  # c\n  x: 1\nb: 2\n", [](const Node& tree) { return withoutValue(tree, "a.x"); })),
             "a: {}  # c\nb: 2\n");
    QCOMPARE(patched("a:  # c\n  x: 1\nb: 2\n", [](const Node& tree) { return withKeyRenamed(tree, "a", "z"); }),
             "z:  # c\n  x: 1\nb: 2\n");
  }

  void anAliasKeepsItsValueWhenItsAnchorChanges() {
    QCOMPARE(with("a: &same {x: 1}\nb: *same\n", "a.x", "2"), "a: &same {x: 2}\nb: {x: 1}\n");
    QCOMPARE(with("a: &same {x: 1}\nb: *same\nc: 1\n", "c", "2"), "a: &same {x: 1}\nb: *same\nc: 2\n");
  }

  void aMergeStaysWhereKeysBesideItCanSayTheRest() {
    const std::string a = "a: &rock {r: 1, x: 5, y: 1}  # first\n";
    const std::string b = "b: {<<: *rock, y: 7}  # second\n";
    QCOMPARE(with(a + b, "b.y", "8"), a + "b: {<<: *rock, y: 8}  # second\n");
    QCOMPARE(with(a + b, "b.r", "2"), a + "b: {<<: *rock, y: 7, r: 2}  # second\n");
    QCOMPARE(with(a + b, "a.y", "2"), "a: &rock {r: 1, x: 5, y: 2}  # first\n" + b);
    QCOMPARE(with(a + b, "a.x", "6"),
             "a: &rock {r: 1, x: 6, y: 1}  # first\nb: {<<: *rock, y: 7, x: 5}  # second\n");
    const std::string block = a + "b:\n  <<: [*rock]  # like a\n  y: 7\n";
    QCOMPARE(with(block, "b.x", "6"), block + "  x: 6\n");
  }

  void aMergeIsWrittenOutWhereItWouldSayTooMuch() {
    const std::string a = "a: &rock {r: 1, x: 5, y: 1}\n";
    const std::string b = "b:\n  <<: *rock  # like a\n  y: 7\n";
    const std::string writtenOut = "b:\n  <<: {r: 1, x: 5}  # like a\n  y: 7\n";
    QCOMPARE(patched(a + b, [](const Node& tree) { return withoutValue(tree, "a"); }), writtenOut);
    QCOMPARE(with(a + b, "a.top", "2"), "a: &rock {r: 1, x: 5, y: 1, top: 2}\n" + writtenOut);
    QCOMPARE(patched(a + b, [](const Node& tree) { return withoutValue(tree, "b.r"); }),
             a + "b:\n  <<: {x: 5}  # like a\n  y: 7\n");
  }

  void changingOneShippedValueChangesOneLine() {
    for (const auto& [name, view] : shippedScenarios()) {
      const std::string text(view);
      const Node tree = parseYaml({name, text});
      QCOMPARE(patchYaml({"a", text}, tree, tree).value().text, text);
      std::vector<std::string> paths;
      listPaths(tree, "", paths);
      for (const std::string& path : paths) {
        if (!tree.findPath(path)->isScalar()) continue;
        const std::string changed = with(text, path.c_str(), "12345");
        QCOMPARE(commentsIn(changed), commentsIn(text));
        const QStringList before = QString::fromStdString(text).split('\n');
        const QStringList after = QString::fromStdString(changed).split('\n');
        QCOMPARE(std::ranges::count_if(after, [&](const QString& line) { return !before.contains(line); }), 1);
      }
    }
  }

  void randomEditsReadBackAsMeant() {
    const std::array values{"3",
                            "-2..4",
                            "a ? b : c",
                            "x # y",
                            "[[1, 2], [3, 4]]",
                            "{}",
                            "{p: {q: 1}, r: {s: [2]}}",
                            "中文",
                            "null",
                            "!x",
                            "[[[1, 2]], [[3, 4]]]"};
    Random random(16);
    std::vector<std::pair<std::string, int>> textsAndEdits(200, {kMerging, 5});
    for (const auto& shipped : shippedScenarios()) textsAndEdits.emplace_back(shipped.second, 80);
    for (auto [text, edits] : textsAndEdits) {
      for (int edit = 0; edit < edits; ++edit) {
        const Node tree = parseYaml({"a", text});
        std::vector<std::string> paths{"last"};
        listPaths(tree, "", paths);
        const std::string path = paths[random.below(static_cast<int>(paths.size()))];
        const Node value = parseTyped({"", values[random.below(values.size())]});
        const int kind = random.below(5);
        const Node wanted = kind == 0 && paths.size() > 9 && tree.entries().size() > 1 ? withoutValue(tree, path)
                            : kind == 1
                                ? withKeyRenamed(tree, path, fmt::format("key {}", edit))
                                : withValue(tree, kind == 2 ? path : fmt::format("{}.new{}", path, edit), value);
        const std::string next = patchYaml({"a", text}, tree, wanted).value_or(PatchedYaml{}).text;
        const auto reread = [&] { return parseYaml({"patched", next}); };
        QVERIFY2(errorOf(reread).isEmpty() && reread() == wanted,
                 fmt::format("{} in\n{}\ngave\n{}", path, text, next).c_str());
        text = next;
      }
    }
  }
};

PILOTAGE_SUITE(YamlPatchTest)

}  // namespace pilotage

#include "yaml_patch_test.moc"
