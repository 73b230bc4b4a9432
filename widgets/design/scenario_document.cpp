#include "widgets/design/scenario_document.h"

#include <QDeadlineTimer>
#include <set>

#include "config/document.h"
#include "config/edits.h"
#include "config/yaml.h"
#include "config/yaml_excerpt.h"
#include "config/yaml_patch.h"

namespace pilotage {
namespace {

constexpr int kTypingPauseMilliseconds = 1500;
// A view that is ready by then shows with the edit, and the old picture does not flash up between them.
constexpr std::chrono::milliseconds kPatience{40};

std::shared_future<StageView> emptyView() {
  std::promise<StageView> view;
  view.set_value({});
  return view.get_future();
}

bool canDifferByStage(const std::string& path) {
  return isWithin(path, "world") || isWithin(path, "vehicles") || isWithin(path, "task");
}

Node withStageOverrides(const Node& own, const std::string& stage, const std::function<Node(const Node&)>& change) {
  const Node* before = own.findPath(overridesPath(stage));
  const Node after = change(before != nullptr ? *before : Node());
  return after.entries().empty() ? withoutValue(own, overridesPath(stage))
                                 : withValue(own, overridesPath(stage), after);
}

}  // namespace

/// Keeps only the stretch of text that differs, so history is cheap however large the file is.
class ScenarioDocument::Change : public QUndoCommand {
 public:
  Change(ScenarioDocument& document, const QString& what, const std::string& after, std::optional<Node> parsed)
      : QUndoCommand(what), document_(document), typed_(!parsed), parsed_(std::move(parsed)) {
    record(document.text_, after);
  }

  int id() const override { return typed_ ? 1 : -1; }
  void undo() override { document_.adopt(undone(document_.text_)); }
  void redo() override {
    document_.adopt(std::string(document_.text_).replace(at_, removed_.size(), added_), std::exchange(parsed_, {}));
  }

  bool mergeWith(const QUndoCommand* later) override {
    if (pause_.hasExpired()) return false;
    pause_.setRemainingTime(kTypingPauseMilliseconds);
    record(undone(static_cast<const Change*>(later)->undone(document_.text_)), document_.text_);
    return true;
  }

 private:
  std::string undone(std::string text) const { return text.replace(at_, added_.size(), removed_); }

  void record(const std::string& before, const std::string& after) {
    at_ = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto rest = static_cast<ptrdiff_t>(at_);
    const size_t tail =
        std::mismatch(before.rbegin(), before.rend() - rest, after.rbegin(), after.rend() - rest).first -
        before.rbegin();
    removed_ = before.substr(at_, before.size() - tail - at_);
    added_ = after.substr(at_, after.size() - tail - at_);
  }

  ScenarioDocument& document_;
  bool typed_;
  std::optional<Node> parsed_;
  QDeadlineTimer pause_{kTypingPauseMilliseconds};
  size_t at_ = 0;
  std::string removed_;
  std::string added_;
};

ScenarioDocument::ScenarioDocument(QObject* parent) : QObject(parent) {
  compiler_.setMaxThreadCount(1);
  lastView_ = view_ = emptyView();
}

void ScenarioDocument::reset(std::string text, std::string file) {
  file_ = std::move(file);
  own_ = inherited_ = whole_ = Node::map({});
  text_.clear();
  lastView_ = view_ = emptyView();
  announced_ = ++edition_;
  stage_.clear();
  selection_.clear();
  history_.clear();
  adopt(std::move(text));
  // The parts of the last scenario must not stay at hand.
  if (compiling()) Q_EMIT viewChanged();
  Q_EMIT selectionChanged();
}

void ScenarioDocument::moveTo(std::string file) {
  file_ = std::move(file);
  adopt(std::exchange(text_, {}));
}

Node ScenarioDocument::wholeOf(const Node& own) const {
  return layOn(inherited_, own, file_);
}

void ScenarioDocument::adopt(std::string text, std::optional<Node> parsed) {
  const std::string before = std::exchange(text_, std::move(text));
  const bool parsedBefore = std::exchange(syntaxErrors_, {}).empty();
  try {
    const Node own = parsed         ? std::move(*parsed)
                     : parsedBefore ? reparseYaml(before, own_, {file_, text_})
                                    : parseYaml({file_, text_});
    const Node inherited = inheritedBy(own, file_);
    const Node whole = layOn(inherited, own, file_);
    for (const std::string& name : stageNames(whole)) overridesOf(whole, name);  // throws on a path past the limit
    std::tie(own_, inherited_, whole_) = std::tie(own, inherited, whole);
    refreshView();
  } catch (const ScenarioError& error) {
    syntaxErrors_ = error.problems();
  }
  Q_EMIT changed();
}

void ScenarioDocument::refreshView() {
  if (std::ranges::count(stageNames(whole_), stage_) == 0) stage_.clear();
  const int edition = ++edition_;
  const auto compile =
      std::make_shared<std::packaged_task<StageView()>>([this, edition, whole = whole_, stage = stage_] {
        return edition == edition_ ? StageView::of(whole, stage, &obstacles_) : StageView();
      });
  view_ = compile->get_future();
  compiler_.start([this, edition, compile] {
    (*compile)();
    QMetaObject::invokeMethod(this, [this, edition] { announceView(edition); });
  });
  if (view_.wait_for(kPatience) == std::future_status::ready) announceView(edition);
}

void ScenarioDocument::announceView(int edition) {
  if (edition != edition_ || !compiling()) return;
  announced_ = edition;
  lastView_ = view_;
  const auto gone = [this](const std::string& path) {
    const Node* node = view().resolved.findPath(path.substr(0, path.find(".#")));
    return !path.empty() && (node == nullptr || node->isNone());
  };
  if (std::erase_if(selection_, gone) > 0) Q_EMIT selectionChanged();
  Q_EMIT viewChanged();
}

void ScenarioDocument::selectStage(const std::string& name) {
  if (std::exchange(stage_, name) == name) return;
  refreshView();
  Q_EMIT changed();
}

void ScenarioDocument::select(std::vector<std::string> paths) {
  if (paths == selection_) return;
  selection_ = std::move(paths);
  Q_EMIT selectionChanged();
}

void ScenarioDocument::type(const std::string& text) {
  if (text != text_) history_.push(new Change(*this, tr("Typing"), text, std::nullopt));
}

void ScenarioDocument::rewrite(const QString& what, const std::function<Node(const Node&)>& change) {
  if (!syntaxErrors_.empty()) {
    Q_EMIT refused(tr("The YAML has an error on line %1. Correct it or undo it first.").arg(syntaxErrors_[0].line));
    return;
  }
  const Node wanted = change(own_);
  if (wanted == own_) return;
  if (auto patched = patchYaml({file_, text_}, own_, wanted))
    return history_.push(new Change(*this, what, patched->text, std::move(patched->tree)));
  Q_EMIT refused(tr("This part of the file is laid out in a way that only the YAML pane can change."));
}

void ScenarioDocument::apply(const QString& what, const std::vector<Edit>& edits) {
  rewrite(what, [&](Node own) {
    for (const Edit& edit : edits) own = edited(own, edit, stage_);
    return own;
  });
}

Node ScenarioDocument::edited(Node own, const Edit& edit, const std::string& stage) const {
  const Node none = Node::scalar("none");
  const auto removeOverride = [&](const std::string& name, bool mustHide) {
    own = withStageOverrides(own, name, [&](const Node& set) { return withoutOverride(set, edit.path); });
    if (!mustHide && overridesOf(wholeOf(own), name).findPath(edit.path) == nullptr) return;
    own = withStageOverrides(own, name, [&](const Node& set) { return withOverride(set, edit.path, none); });
  };
  if (!stage.empty() && canDifferByStage(edit.path)) {
    if (edit.value)
      return withStageOverrides(own, stage,
                                [&](const Node& set) { return withOverride(set, edit.path, *edit.value); });
    removeOverride(stage, whole_.findPath(edit.path) != nullptr);
    return own;
  }
  if (edit.value) return withValue(own, edit.path, *edit.value);
  const Node without = withoutValue(own, edit.path);
  own = wholeOf(without).findPath(edit.path) != nullptr ? withValue(own, edit.path, none) : without;
  // An override of one of its values would bring the part back in that stage.
  for (const std::string& name : canDifferByStage(edit.path) ? stageNames(whole_) : std::vector<std::string>())
    removeOverride(name, false);
  return own;
}

Node ScenarioDocument::renamed(Node own, const std::string& path, const std::string& name) const {
  // A key that an extended file has too must stay, to say that the part is gone.
  if (inherited_.findPath(path) == nullptr) own = withKeyRenamed(own, path, name);
  own = edited(own, {path, std::nullopt}, {});
  const Node* part = whole_.findPath(path);
  return part != nullptr ? withValue(own, joinPath(parentPath(path), name), *part) : own;
}

bool ScenarioDocument::acceptsName(const std::string& group, const std::string& name) {
  const bool free =
      !name.empty() && name.find('.') == std::string::npos && name != kReplaceKey && freshName(group, name) == name;
  if (!free) Q_EMIT refused(tr("Choose a name that has no dots and is not taken."));
  return free;
}

std::string ScenarioDocument::freshName(const std::string& group, const std::string& wanted,
                                        const std::vector<Edit>& taken) const {
  std::set<std::string> used;
  const auto note = [&](const Node& tree) {
    for (const Node::Entry& entry : tree.entriesAt(group)) used.insert(entry.key);
  };
  note(whole_);
  for (const std::string& name : stageNames(whole_)) note(overridesOf(whole_, name));
  for (const Edit& edit : taken) used.insert(lastKey(edit.path));
  const size_t digits = wanted.find_last_not_of("0123456789");
  const std::string stem = digits + 1 < wanted.size() && digits != std::string::npos && wanted[digits] == '_'
                               ? wanted.substr(0, digits)
                               : wanted;
  std::string name = wanted;
  for (int number = 2; used.contains(name); ++number) name = stem + "_" + std::to_string(number);
  return name;
}

}  // namespace pilotage
