#include "widgets/design/inspector.h"

#include "config/edits.h"
#include "widgets/design/add_menu.h"
#include "widgets/design/part_edits.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/look/text.h"

namespace pilotage {
namespace {

constexpr size_t kMostPartsListed = 12;

bool isHeader(const Declaration& declared) {
  return declared.kind.ends_with("section") || declared.kind.starts_with("named");
}

bool isPresent(const StageView& view, const std::string& path) {
  const Node* node = view.resolved.findPath(path);
  return node != nullptr && !node->isNone();
}

/// Hides the settings of the algorithms that are not chosen, and those that only the text should change.
bool isOffered(const StageView& view, const std::string& path, const std::string& shownPath) {
  const Node* algorithm = view.resolved.findPath("training.algorithm");
  const std::string chosen = algorithm != nullptr ? algorithm->text() : "";
  for (const std::string name : {"dqn", "sac", "ddpg", "ppo"}) {
    if (shownPath == "training" && isWithin(path, "training." + name) && !chosen.ends_with(name)) return false;
  }
  return path != "format" && path != "curriculum.order" && path != "curriculum.stages";
}

}  // namespace

Inspector::Inspector(ScenarioDocument& document, QWidget* parent) : QScrollArea(parent), document_(document) {
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  // Queued, since the change may come from one of the fields that this would delete.
  connect(&document_, &ScenarioDocument::viewChanged, this, &Inspector::follow, Qt::QueuedConnection);
  connect(&document_, &ScenarioDocument::selectionChanged, this, &Inspector::follow, Qt::QueuedConnection);
}

std::string Inspector::shownPath() const {
  return document_.selection().empty()
             ? "world"
             : document_.selection().back().substr(0, document_.selection().back().find(".#"));
}

std::vector<Declaration> Inspector::rowsOf(const std::string& path) const {
  const StageView& view = document_.view();
  std::vector<Declaration> rows;
  std::vector<std::string> groups;
  for (const Declaration& declared : view.declarationsWithin(path)) {
    if (declared.kind == "map" || !isOffered(view, declared.path, path)) continue;
    if (path.empty() && (isHeader(declared) || !parentPath(declared.path).empty())) continue;
    if (declared.path.starts_with("curriculum.stages.") && !path.starts_with("curriculum.stages.")) continue;
    if (std::ranges::any_of(groups, [&](const std::string& group) { return isWithin(declared.path, group); }))
      continue;
    if (declared.kind == "named parts") groups.push_back(declared.path);
    if (declared.path != path) rows.push_back(declared);
  }
  // Each section's own values come before its subsections, in the order of their declarations.
  std::vector<Declaration> ordered;
  const std::function<void(const std::string&)> take = [&](const std::string& section) {
    const auto inSection = [&](const Declaration& row) { return parentPath(row.path) == section; };
    std::ranges::copy_if(rows, std::back_inserter(ordered),
                         [&](const Declaration& row) { return inSection(row) && !isHeader(row); });
    for (const Declaration& row : rows) {
      if (inSection(row) && isHeader(row)) take(ordered.emplace_back(row).path.substr());
    }
  };
  take(path);
  return ordered;
}

void Inspector::follow() {
  if (document_.compiling()) return;
  const std::string path = shownPath();
  const std::vector<Declaration> rows = rowsOf(path);
  std::vector<std::string> layout{path, document_.stage(), std::to_string(document_.selection().size())};
  const Node* own = document_.view().resolved.findPath(path);
  layout.push_back(std::to_string(own != nullptr ? own->entries().size() : 0));
  for (const Declaration& row : rows) {
    const Node* node = isHeader(row) ? document_.view().resolved.findPath(row.path) : nullptr;
    layout.push_back(row.path + row.unit +
                     (node != nullptr ? node->text() + std::to_string(node->entries().size()) : ""));
  }
  if (layout != layout_) rebuild(path, rows);
  layout_ = std::move(layout);
  for (Field* field : fields_) field->refresh();
}

QWidget* Inspector::makeHeader(const QString& title, const Declaration& declared, const char* style) {
  auto* header = new QWidget;
  auto* row = new QHBoxLayout(header);
  row->setContentsMargins(0, 4, 0, 0);
  QLabel* label = makeLabel(title, style);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  row->addWidget(label, 1);
  header->setToolTip(QString::fromStdString(declared.help).remove('`'));
  const bool group = declared.kind.starts_with("named");
  if (!group && declared.kind != "optional section") return header;
  const bool removes = !group && isPresent(document_.view(), declared.path);
  const QString verb = removes ? tr("Remove") : tr("Add");
  QToolButton* button =
      makeButton(makeAction(header, verb, icon(removes ? "delete" : "new"), {}, header->toolTip()),
                 Qt::ToolButtonTextBesideIcon, "quiet");
  button->setAccessibleName(QString::fromStdString(declared.path));
  button->setIconSize({13, 13});
  row->addWidget(button);
  connect(button, &QToolButton::clicked, this, [=, this, path = declared.path] {
    if (group) return makeAddMenu(document_, path, this)->popup(button->mapToGlobal(button->rect().bottomLeft()));
    const Node* usual = partTemplates().find("sections")->find(lastKey(path));
    document_.apply(verb,
                    {{path, removes ? std::nullopt : std::optional(usual != nullptr ? *usual : Node::map({}))}});
  });
  return header;
}

void Inspector::rebuild(const std::string& path, const std::vector<Declaration>& rows) {
  const StageView& view = document_.view();
  auto* page = new QWidget;
  page->setObjectName("fields");
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins(8, 8, 8, 8);
  column->setSpacing(4);
  const auto addParts = [&](const Declaration& group) {
    if (group.kind != "named parts" || !isPresent(view, group.path)) return;
    const auto& parts = view.resolved.findPath(group.path)->entries();
    for (const auto& [name, part] : std::span(parts).first(std::min(parts.size(), kMostPartsListed))) {
      if (!part.isMap()) continue;
      QAction* open = makeAction(page, QString::fromStdString(name).replace('&', "&&"), icon("later"), {},
                                 tr("Show its parameters"));
      connect(open, &QAction::triggered, this,
              [this, inner = joinPath(group.path, name)] { document_.select({inner}); });
      column->addWidget(makeButton(open, Qt::ToolButtonTextBesideIcon, "quiet"));
    }
  };
  const auto declared = view.declarationAt(path);
  const Declaration own = declared.value_or(Declaration{});
  const QString name = path.empty() ? tr("Scenario") : heading(lastKey(path));
  const size_t others = std::max<size_t>(document_.selection().size(), 1) - 1;
  column->addWidget(makeHeader(others == 0 ? name : tr("%1, and %2 more").arg(name).arg(others), own, "heading"));
  addParts(own);
  fields_.clear();
  for (const Declaration& row : rows) {
    if (isHeader(row)) {
      column->addWidget(
          makeHeader(heading(row.path.substr(path.size() + 1)).replace('.', " › ").toUpper(), row, "group"));
      addParts(row);
      continue;
    }
    const auto group = row.kind == "formula" ? view.declarationAt(parentPath(row.path)) : std::nullopt;
    column->addWidget(
        fields_.emplace_back(new Field(document_, row, group && group->kind == "named formulas", page)));
  }
  column->addStretch();
  // A line that has the focus commits when it loses it, so the old page must outlive this call.
  if (QWidget* old = takeWidget()) old->deleteLater();
  setWidget(page);
}

}  // namespace pilotage
