#include "widgets/design/part_edits.h"

#include <QFile>

#include "config/edits.h"
#include "config/yaml.h"
#include "widgets/background/await.h"
#include "widgets/canvas/canvas_item.h"

namespace pilotage {
namespace {

using Edit = ScenarioDocument::Edit;

Node withoutOwnOverride(const Node& own, const std::string& stage, const std::string& path) {
  const Node* set = own.findPath(overridesPath(stage));
  if (set == nullptr) return own;
  const Node rest = withoutOverride(*set, path);
  return rest.entries().empty() ? withoutValue(own, overridesPath(stage))
                                : withValue(own, overridesPath(stage), rest);
}

bool isNamedPart(const StageView& view, const std::string& path) {
  const std::string group = lastKey(parentPath(path));
  return group != "sections" && group != "required" && partTemplates().find(group) != nullptr &&
         (group != "obstacles" || parentPath(path) == "world.obstacles") && view.resolved.findPath(path) != nullptr;
}

}  // namespace

const Node& partTemplates() {
  static const Node templates = [] {
    QFile file(":/parts.yaml");
    return parseYaml({"parts.yaml", file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : ""});
  }();
  return templates;
}

void addPart(ScenarioDocument& document, const std::string& group, const std::string& name, const Node& part) {
  const std::string path = joinPath(group, document.freshName(group, name));
  document.apply(QObject::tr("Add %1").arg(QString::fromStdString(name)), {{path, part}});
  document.select({part.isMap() ? path : group});
}

void addVehicle(ScenarioDocument& document, const std::string& name, const Node& vehicle) {
  std::vector<Edit> edits{{"vehicles." + document.freshName("vehicles", name), vehicle}};

  const auto succeeds = [](const Node::Entry& rule) {
    return rule.value.find("result") != nullptr && rule.value.find("result")->text() == "success";
  };
  if (vehicle.find("goal") != nullptr && std::ranges::none_of(document.whole().entriesAt("task.ends"), succeeds)) {
    edits.push_back(
        {"task.ends." + document.freshName("task.ends", "goal"), *partTemplates().findPath("ends.goal")});
  }
  // One policy serves every stage, so a vehicle belongs to them all.
  document.selectStage({});
  document.apply(QObject::tr("Add a vehicle"), edits);
  document.select({edits[0].path});
}

void renamePart(ScenarioDocument& document, const std::string& path, const std::string& name) {
  const std::string group = parentPath(path);
  if (name == lastKey(path)) return;
  if (!document.acceptsName(group, name)) return;
  const std::string renamed = joinPath(group, name);
  document.rewrite(QObject::tr("Rename"), [&](Node own) {
    own = document.renamed(own, path, name);
    for (const std::string& stage : stageNames(document.whole())) {
      const Node overrides = overridesOf(document.whole(), stage);
      if (const Node* changes = overrides.findPath(path)) own = document.edited(own, {renamed, *changes}, stage);
    }
    return own;
  });
  document.select(
      {document.view().resolved.findPath(renamed) != nullptr && document.view().resolved.findPath(renamed)->isMap()
           ? renamed
           : group});
}

void changeType(ScenarioDocument& document, const std::string& path, const std::string& type) {
  const Node* written = document.view().written.findPath(path);
  Node part = withValue(written != nullptr ? *written : Node(), "type", Node::scalar(type));
  const StageView trial = awaitInBackground(
      [changed = withValue(document.view().written, path, part)] { return StageView::of(changed, {}); });
  for (const Node::Entry& entry : std::vector(part.entries())) {
    if (!trial.declarationAt(joinPath(path, entry.key))) part = part.without(entry.key);
  }
  for (const Problem& problem : trial.problems) {
    const Node* usual = partTemplates().find("required")->find(lastKey(problem.path));
    const bool missing = isWithin(problem.path, path) && trial.written.findPath(problem.path) == nullptr;
    if (usual != nullptr && missing) part = withValue(part, problem.path.substr(path.size() + 1), *usual);
  }
  document.rewrite(QObject::tr("Change type"), [&](const Node& own) {
    // What it is laid on may name no type, and would then show through.
    Node plain = document.edited(own, {path, part}, document.stage());
    const Node whole = document.wholeOf(plain);
    if (merge(whole, overridesOf(whole, document.stage())).findPath(path)->entries().size() ==
        part.entries().size())
      return plain;
    return document.edited(own, {path, withValue(part, kReplaceKey, Node::scalar("true"))}, document.stage());
  });
}

void clearValue(ScenarioDocument& document, const std::string& path) {
  if (isOverridden(document, path)) return revertOverride(document, path);
  document.rewrite(QObject::tr("Reset a value"), [&](const Node& own) { return withoutValue(own, path); });
}

bool isRemovable(const StageView& view, const std::string& path) {
  if (isNamedPart(view, path)) return true;
  const auto declared = view.declarationAt(path);
  return declared && declared->kind == "optional section";
}

void removeSelection(ScenarioDocument& document) {
  std::vector<Edit> edits;
  for (const std::string& path : document.selection()) {
    if (isRemovable(document.view(), path)) edits.push_back({path, std::nullopt});
  }
  document.apply(QObject::tr("Delete"), edits);
}

std::string copyOfSelection(const ScenarioDocument& document) {
  std::vector<Node::Entry> parts;
  for (const std::string& path : document.selection()) {
    if (isNamedPart(document.view(), path)) parts.push_back({path, *document.view().written.findPath(path)});
  }
  return parts.empty() ? "" : emitYaml(Node::map(std::move(parts)));
}

void pasteParts(ScenarioDocument& document, const std::string& text, Vec2 shift) {
  Node parts;
  try {
    parts = parseYaml({"clipboard", text});
  } catch (const ScenarioError&) {
    return;
  }
  std::vector<Edit> edits;
  std::vector<std::string> added;
  for (auto [path, part] : parts.entries()) {
    const std::string group = parentPath(path);
    const auto declared = document.view().declarationAt(group);
    if (!declared || !declared->kind.starts_with("named")) continue;
    if (const auto item = CanvasItem::make(path, part, {})) part = merge(part, item->moved(shift));
    added.push_back(joinPath(group, document.freshName(group, lastKey(path), edits)));
    edits.push_back({added.back(), part});
  }
  document.apply(QObject::tr("Paste"), edits);
  if (!added.empty()) document.select(added);
}

bool isOverridden(const ScenarioDocument& document, const std::string& path) {
  const Node overrides = overridesOf(document.whole(), document.stage());
  const Node* general = document.whole().findPath(path);
  return overrides.findPath(path) != nullptr &&
         (general == nullptr || !(merge(*general, *overrides.findPath(path)) == *general));
}

namespace {

/// An override that comes from an extended file cannot be taken out, only set to the general value.
Node reverted(const ScenarioDocument& document, Node own, const std::string& stage, const std::string& path) {
  own = withoutOwnOverride(own, stage, path);
  const Node whole = document.wholeOf(own);
  if (overridesOf(whole, stage).findPath(path) == nullptr) return own;
  const Node general = awaitInBackground([whole] { return StageView::of(whole, {}).resolved; });
  return document.edited(
      own, {path, general.findPath(path) != nullptr ? *general.findPath(path) : Node::scalar("none")}, stage);
}

}  // namespace

void revertOverride(ScenarioDocument& document, const std::string& path) {
  document.rewrite(QObject::tr("Revert an override"),
                   [&](const Node& own) { return reverted(document, own, document.stage(), path); });
}

void liftOverride(ScenarioDocument& document, const std::string& path) {
  // A value of a part that only this stage has takes the whole part along.
  std::string lifted = path;
  for (std::string outer = parentPath(path); !outer.empty(); outer = parentPath(outer)) {
    if (isRemovable(document.view(), outer) && document.whole().findPath(outer) == nullptr) lifted = outer;
  }
  document.rewrite(QObject::tr("Lift to all stages"), [&](Node own) {
    own = withValue(own, lifted, *document.view().written.findPath(lifted));
    for (const std::string& stage : stageNames(document.whole())) own = reverted(document, own, stage, lifted);
    return own;
  });
}

}  // namespace pilotage
