#include "config/yaml_excerpt.h"

#include <fmt/format.h>

#include "base/random.h"
#include "config/edits.h"
#include "config/yaml.h"
#include "config/yaml_patch.h"
#include "support/suite.h"

namespace pilotage {

/// Reading the whole text is the oracle.
class YamlExcerptTest : public QObject {
  Q_OBJECT

  static std::string longText() {
    std::string text = "# head\ntitle: long\nworld:\n  size: [4, 2]\n  obstacles:  # many\n";
    for (int i = 0; i < 400; ++i) {
      text += i % 7 == 0   ? fmt::format("    post_{}:\n      x: {}  # c\n\n      points:\n      - [1, 2]\n", i, i)
              : i % 9 == 0 ? fmt::format("    post_{}: {{x: {},\n      note: 'two\n        lines'}}\n", i, i)
                           : fmt::format("    post_{}: {{type: circle, x: {}, y: 3, radius: 1}}\n", i, i);
    }
    return text + "task:\n  step: 1\n";
  }

  /// The tree with the line of each value, or the error.
  static std::string described(const std::function<Node()>& read) {
    std::string text;
    const std::function<void(const Node&)> walk = [&](const Node& node) {
      text += fmt::format("({} {}", node.origin().line, node.text());
      for (const Node& item : node.items()) walk(item);
      for (const auto& [key, value] : node.entries()) {
        text += key;
        walk(value);
      }
      text += ")";
    };
    return errorOf([&] { walk(read()); }).toStdString() + text;
  }

 private Q_SLOTS:
  void typingReadsAsTheWholeTextDoes() {
    const std::string text = longText();
    const Node tree = parseYaml({"a", text});
    const std::vector<std::string> typed{"",  "7",  "\n", " ",    "'",   "\"",  "#",          "}",
                                         "{", ": ", "-",  "\n  ", "|\n", "&a ", "\n    x: 1", "\n    post_5: {}"};
    Random random(3);
    int quick = 0;
    for (int trial = 0; trial < 300; ++trial) {
      const int length = static_cast<int>(text.size());
      const int at = trial % 10 == 0   ? random.below(120)
                     : trial % 10 == 1 ? length - random.below(90)
                                       : random.below(length);
      const std::string changed = std::string(text).replace(at, random.chance(0.5) ? 0 : random.below(60),
                                                            typed[random.below(static_cast<int>(typed.size()))]);
      QCOMPARE(described([&] {
                 return reparseYaml(text, tree, {"a", changed});
               }),
               described([&] {
                 return parseYaml({"a", changed});
               }));
      const auto excerpt = YamlExcerpt::aroundChange(text, tree, changed);
      quick += excerpt && excerpt->treeOf({"a", changed}) ? 1 : 0;
    }
    QVERIFY(quick > 80);
  }

  void editsAndTheirUndoingNeedOnlyAnExcerpt() {
    std::string text = longText();
    Node tree = parseYaml({"a", text});
    Random random(4);
    for (int edit = 0; edit < 60; ++edit) {
      const std::vector<Node::Entry>& posts = tree.entriesAt("world.obstacles");
      const int last = static_cast<int>(posts.size()) - 1;
      const std::string path = "world.obstacles." + posts[edit % 5 == 0 ? edit % 2 * last : random.below(last)].key;
      const std::array choices{withValue(tree, path + ".x", Node::scalar("-1.5")), withoutValue(tree, path),
                               withValue(tree, path + ".top", Node::scalar("2")),
                               withValue(tree, fmt::format("world.obstacles.new_{}.x", edit), Node::scalar("2"))};
      const Node& wanted = choices[random.below(choices.size())];
      if (wanted == tree) continue;
      QVERIFY(YamlExcerpt::aroundChange(text, tree, wanted));
      const PatchedYaml patched = patchYaml({"a", text}, tree, wanted).value();
      QVERIFY(patched.tree == wanted);
      QCOMPARE(described([&] { return patched.tree; }), described([&] { return parseYaml({"a", patched.text}); }));
      const auto undoing = YamlExcerpt::aroundChange(patched.text, patched.tree, text);
      QVERIFY2(undoing && undoing->treeOf({"a", text}) == tree, path.c_str());
      std::tie(text, tree) = std::tie(patched.text, patched.tree);
    }
  }
};

PILOTAGE_SUITE(YamlExcerptTest)

}  // namespace pilotage

#include "yaml_excerpt_test.moc"
