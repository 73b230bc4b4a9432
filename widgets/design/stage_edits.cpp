#include "widgets/design/stage_edits.h"

#include "config/edits.h"
#include "config/spelling.h"
#include "config/values.h"
#include "widgets/background/await.h"
#include "widgets/design/part_edits.h"

namespace pilotage {
namespace {

const std::string kStages = "curriculum.stages";

std::string pathOf(const std::string& stage) {
  return joinPath(kStages, stage);
}

/// Writes the order down only where it is not that of the keys, and lets no stage but the last lack a way out.
Node arranged(const ScenarioDocument& document, Node own, const std::vector<std::string>& order) {
  if (const Node unordered = withoutValue(own, "curriculum.order");
      stageNames(document.wholeOf(unordered)) == order) {
    own = unordered;
  } else {
    std::vector<Node> names(order.size());
    std::ranges::transform(order, names.begin(), [](const std::string& name) { return Node::scalar(name); });
    own = withValue(own, "curriculum.order", Node::list(std::move(names)));
  }
  const Node whole = document.wholeOf(own);
  bool trainedLater = false;
  for (auto name = order.rbegin(); name != order.rend(); ++name) {
    const Node* train = whole.findPath(pathOf(*name) + ".train");
    if (train != nullptr && spelledFlag(train->text()) == false) continue;
    if (std::exchange(trainedLater, true) && whole.findPath(pathOf(*name) + ".promote") == nullptr) {
      own = withValue(own, pathOf(*name) + ".promote", *partTemplates().findPath("sections.promote"));
    }
  }
  return own;
}

Node withReferencesTo(const ScenarioDocument& document, Node own, const std::string& old, const std::string& name) {
  for (const char* path : {"curriculum.test", "curriculum.validate"}) {
    const Node* reference = document.whole().findPath(path);
    if (reference != nullptr && reference->text() == old) own = withValue(own, path, Node::scalar(name));
  }
  return own;
}

std::optional<Node> between(const Node& from, const Node& to, double share, bool whole) {
  try {
    if (from.isList() && from.items().size() == to.items().size()) {
      std::vector<Node> items;
      for (size_t i = 0; i < from.items().size(); ++i)
        items.push_back(between(from.items()[i], to.items()[i], share, whole).value_or(from.items()[i]));
      return Node::list(std::move(items));
    }
    const Range a = parseRange(from, {}, false);
    const Range b = parseRange(to, {}, false);
    const double unit = whole ? 1 : 1000;
    return toNode(Range{std::round(std::lerp(a.low, b.low, share) * unit) / unit,
                        std::round(std::lerp(a.high, b.high, share) * unit) / unit});
  } catch (const BadValue&) {
    return std::nullopt;  // text and choices stay as in the earlier stage
  }
}

/// Adds an override for each value under `path` that differs between the two stages.
void blend(const StageView& from, const StageView& to, const std::string& path, double share, Node& overrides) {
  const Node* early = from.resolved.findPath(path);
  const Node* late = to.resolved.findPath(path);
  if (early == nullptr || late == nullptr || *early == *late) return;
  for (const Node::Entry& entry : early->entries()) blend(from, to, joinPath(path, entry.key), share, overrides);
  const auto declared = from.declarationAt(path);
  if (early->isMap() || !declared) return;
  if (const auto value = between(*early, *late, share, declared->kind.starts_with("whole")))
    overrides = withOverride(overrides, path, *value);
}

}  // namespace

void addStage(ScenarioDocument& document, bool copy) {
  std::vector<std::string> order = stageNames(document.whole());
  const auto selected = std::ranges::find(order, document.stage());
  const bool copies = copy && selected != order.end();
  const std::string name =
      document.freshName(kStages, copies ? *selected : "stage_" + std::to_string(order.size() + 1));
  const Node stage = copies ? *document.whole().findPath(pathOf(*selected)) : Node::map({});
  order.insert(selected == order.end() ? selected : selected + 1, name);
  document.rewrite(QObject::tr("Add a stage"),
                   [&](const Node& own) { return arranged(document, withValue(own, pathOf(name), stage), order); });
  document.selectStage(name);
  document.select({pathOf(name)});
}

void moveStage(ScenarioDocument& document, int by) {
  std::vector<std::string> order = stageNames(document.whole());
  const auto place = std::ranges::find(order, document.stage()) - order.begin();
  if (place == std::ssize(order) || place + by < 0 || place + by >= std::ssize(order)) return;
  std::swap(order[place], order[place + by]);
  document.rewrite(QObject::tr("Move a stage"), [&](const Node& own) { return arranged(document, own, order); });
}

void renameStage(ScenarioDocument& document, const std::string& name) {
  const std::string old = document.stage();
  if (old.empty() || name == old) return;
  if (!document.acceptsName(kStages, name)) return;
  std::vector<std::string> order = stageNames(document.whole());
  std::ranges::replace(order, old, name);
  document.rewrite(QObject::tr("Rename a stage"), [&](const Node& own) {
    return arranged(document, withReferencesTo(document, document.renamed(own, pathOf(old), name), old, name),
                    order);
  });
  document.selectStage(name);
  document.select({pathOf(name)});
}

void deleteStage(ScenarioDocument& document) {
  const std::string name = document.stage();
  std::vector<std::string> order = stageNames(document.whole());
  if (std::erase(order, name) == 0) return;
  document.rewrite(QObject::tr("Delete a stage"), [&](const Node& own) {
    return arranged(document,
                    withReferencesTo(document, document.edited(own, {pathOf(name), std::nullopt}, {}), name, ""),
                    order);
  });
}

void interpolateStages(ScenarioDocument& document, int count) {
  std::vector<std::string> order = stageNames(document.whole());
  const auto place = std::ranges::find(order, document.stage()) - order.begin();
  if (place + 1 >= std::ssize(order)) return;
  const StageView later =
      awaitInBackground([whole = document.whole(), name = order[place + 1]] { return StageView::of(whole, name); });
  const Node earlier = *document.whole().findPath(pathOf(document.stage()));
  std::vector<ScenarioDocument::Edit> added;
  for (int i = 1; i <= count; ++i) {
    Node overrides = earlier.find("set") != nullptr ? *earlier.find("set") : Node::map({});
    for (const char* part : {"world", "vehicles", "task"})
      blend(document.view(), later, part, i / (count + 1.0), overrides);
    const std::string name = document.freshName(kStages, document.stage(), added);
    added.push_back({pathOf(name), withValue(earlier, "set", overrides)});
    order.insert(order.begin() + place + i, name);
  }
  document.rewrite(QObject::tr("Insert stages"), [&](Node own) {
    for (const auto& [path, stage] : added) own = withValue(own, path, *stage);
    return arranged(document, own, order);
  });
}

}  // namespace pilotage
