#include "widgets/design/outline.h"

#include <QContextMenuEvent>
#include <QScopedValueRollback>
#include <QStandardItemModel>
#include <unordered_map>

#include "config/edits.h"
#include "widgets/design/add_menu.h"
#include "widgets/design/part_edits.h"
#include "widgets/look/text.h"

namespace pilotage {
namespace {

constexpr size_t kMostRowsSelected = 200;  // a larger selection shows on the canvas alone

std::string pathOf(const QModelIndex& row) {
  return row.data(Qt::UserRole).toString().toStdString();
}

}  // namespace

class Outline::Rows : public QStandardItemModel {
 public:
  using QStandardItemModel::QStandardItemModel;

  /// Returns whether the rows changed.
  bool show(const StageView& view) {
    std::vector<std::pair<std::string, bool>> wanted{{"", false}};
    std::unordered_map<std::string_view, std::string_view> kinds;
    for (const Declaration& declared : view.declarations) {
      if (declared.fallback.kind() == Node::Kind::Empty) kinds.emplace(declared.path, declared.kind);
    }
    for (const char* top : {"world", "vehicles", "task", "curriculum", "training"}) {
      if (const Node* node = view.resolved.find(top)) list(*node, top, false, kinds, wanted);
    }
    if (wanted == paths_) return false;
    paths_ = std::move(wanted);
    clear();
    items.clear();
    for (const auto& [path, named] : paths_) {
      auto* item = items[path] = new QStandardItem(path.empty() ? Outline::tr("Scenario")
                                                   : named      ? QString::fromStdString(lastKey(path))
                                                                : heading(lastKey(path)));
      item->setData(QString::fromStdString(path), Qt::UserRole);
      item->setEditable(named);
      (parentPath(path).empty() ? invisibleRootItem() : items.at(parentPath(path)))->appendRow(item);
    }
    return true;
  }

  bool setData(const QModelIndex& row, const QVariant& value, int /*role*/) override {
    QMetaObject::invokeMethod(
        this, [this, path = pathOf(row), name = value.toString().trimmed().toStdString()] { rename(path, name); },
        Qt::QueuedConnection);
    return false;
  }

  std::unordered_map<std::string, QStandardItem*> items;
  std::function<void(const std::string& path, const std::string& name)> rename;

 private:
  /// Plain sections within a part are left to the inspector, and stages to the curriculum strip.
  static void list(const Node& node, const std::string& path, bool named,
                   const std::unordered_map<std::string_view, std::string_view>& kinds,
                   std::vector<std::pair<std::string, bool>>& rows) {
    rows.emplace_back(path, named);
    const auto kindOf = [&](const std::string& at) { return kinds.contains(at) ? kinds.at(at) : ""; };
    const bool group = kindOf(path) == "named parts";
    for (const auto& [key, value] : node.entries()) {
      if (!value.isMap()) continue;
      const std::string inner = joinPath(path, key);
      if (inner == "curriculum.stages" || path.starts_with("training.")) continue;
      const auto holdsParts = [&](const Node::Entry& entry) {
        return kindOf(joinPath(inner, entry.key)).starts_with("named");
      };
      if (group || !named || kindOf(inner).starts_with("named") || std::ranges::any_of(value.entries(), holdsParts))
        list(value, inner, group, kinds, rows);
    }
  }

  std::vector<std::pair<std::string, bool>> paths_;  // each with whether it is the user's own name
};

Outline::Outline(ScenarioDocument& document, QWidget* parent)
    : QTreeView(parent), document_(document), rows_(new Rows(this)) {
  setObjectName("bare");
  setModel(rows_);
  setHeaderHidden(true);
  setIndentation(13);
  setUniformRowHeights(true);
  setSelectionMode(ExtendedSelection);
  setEditTriggers(DoubleClicked | EditKeyPressed);
  rows_->rename = [this](const std::string& path, const std::string& name) { renamePart(document_, path, name); };
  connect(&document_, &ScenarioDocument::viewChanged, this, &Outline::follow);
  connect(&document_, &ScenarioDocument::selectionChanged, this, &Outline::followSelection);
  connect(this, &QTreeView::expanded, this, [this](const QModelIndex& row) { expanded_.insert(pathOf(row)); });
  connect(this, &QTreeView::collapsed, this, [this](const QModelIndex& row) { expanded_.erase(pathOf(row)); });
  connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
    if (following_) return;
    std::vector<std::string> paths;
    for (const QModelIndex& row : selectionModel()->selectedRows()) paths.push_back(pathOf(row));
    const QScopedValueRollback guard(following_, true);
    document_.select(std::move(paths));
  });
}

QModelIndex Outline::rowOf(const std::string& path) const {
  const auto found = rows_->items.find(path);
  return found == rows_->items.end() ? QModelIndex() : found->second->index();
}

void Outline::follow() {
  {
    const QScopedValueRollback guard(following_, true);
    if (!rows_->show(document_.lastView())) return;
    for (const std::string& path : std::set(expanded_)) expand(rowOf(path));
  }
  followSelection();
}

void Outline::followSelection() {
  if (following_) return;
  const QScopedValueRollback guard(following_, true);
  clearSelection();
  if (document_.selection().size() > kMostRowsSelected) return;
  for (std::string path : document_.selection()) {
    while (!path.empty() && !rowOf(path).isValid()) path = parentPath(path);
    selectionModel()->setCurrentIndex(rowOf(path), QItemSelectionModel::Select);
    if (parentPath(path) == "vehicles") expand(rowOf(path));
  }
}

void Outline::contextMenuEvent(QContextMenuEvent* event) {
  const QModelIndex row = indexAt(event->pos());
  const std::string path = pathOf(row);
  const auto declared = document_.view().declarationAt(path);
  const bool group = declared && declared->kind.starts_with("named");
  QMenu* menu = makeAddMenu(document_, group ? path : "", this);
  if (row.flags().testFlag(Qt::ItemIsEditable))
    menu->addAction(tr("Rename"), this, [this] { edit(currentIndex()); });
  if (!group) menu->addActions(actions());
  menu->popup(event->globalPos());
}

}  // namespace pilotage
