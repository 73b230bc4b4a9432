#include "widgets/gallery/run_list.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMessageBox>
#include <QPushButton>

#include "widgets/gallery/known_folders.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/look/text.h"

namespace pilotage {
namespace {

enum RunColumn { kName, kScenario, kSeed, kProgress, kBest, kChanged, kNotes };

QString folderOf(const QTreeWidgetItem* row) {
  return row->data(kName, Qt::UserRole).toString();
}

QString progressOf(const RunStatus& status) {
  const QString steps = shortNumber(static_cast<double>(status.steps));
  if (status.finished()) return RunList::tr("%1 steps in %2").arg(steps, duration(status.seconds));
  return RunList::tr("%1 of %2 steps").arg(steps, shortNumber(static_cast<double>(status.plannedSteps)));
}

}  // namespace

RunList::RunList(QWidget* parent)
    : QWidget(parent),
      empty_(
          makeLabel(tr("No runs yet. Pick a study above and press Train; the run will be kept here."), "muted")) {
  table_->setHeaderLabels(
      {tr("Name"), tr("Scenario"), tr("Seed"), tr("Progress"), tr("Best validation"), tr("Changed"), tr("Notes")});
  table_->setRootIsDecorated(false);
  table_->setUniformRowHeights(true);
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setContextMenuPolicy(Qt::ActionsContextMenu);
  table_->setMinimumHeight(150);
  int column = 0;
  for (const int width : {250, 130, 64, 170, 124, 150}) table_->header()->resizeSection(column++, width);
  empty_->setAlignment(Qt::AlignCenter);
  (new QVBoxLayout(table_->viewport()))->addWidget(empty_);
  addRunActions();

  auto* bar = new QHBoxLayout;
  bar->addWidget(makeLabel(tr("Runs"), "heading"), 1);
  for (QAction* action : actions()) bar->addWidget(makeButton(action, Qt::ToolButtonTextBesideIcon, "quiet"));
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addLayout(bar);
  layout->addWidget(table_);

  connect(table_, &QTreeWidget::itemActivated, this,
          [this](QTreeWidgetItem* row) { Q_EMIT openRequested(folderOf(row)); });
  connect(table_, &QTreeWidget::itemChanged, this, &RunList::saveLabel);
}

void RunList::addRunActions() {
  const auto add = [this](const QString& text, const char* picture, const QKeySequence& shortcut,
                          const QString& tip, auto act) {
    QAction* action = makeAction(this, text, icon(picture), shortcut, tip);
    action->setEnabled(false);
    connect(action, &QAction::triggered, this, act);
    connect(table_, &QTreeWidget::currentItemChanged, action,
            [=, this](QTreeWidgetItem* row) { action->setEnabled(row != nullptr && isVisible()); });
    addAction(action);
    table_->addAction(action);
  };
  add(tr("Open"), "open", {}, tr("Show this run, and go on training it"),
      [this] { Q_EMIT openRequested(folderOf(table_->currentItem())); });
  add(tr("Rename"), "rename", Qt::Key_F2, tr("Give this run a name"), [this] { edit(kName); });
  add(tr("Annotate"), "note", Qt::SHIFT | Qt::Key_F2, tr("Write a note on this run"), [this] { edit(kNotes); });
  add(tr("Delete"), "delete", QKeySequence::Delete, tr("Delete this run from the disk"),
      [this] { confirmRemoval(); });
}

void RunList::reload() {
  table_->clear();
  for (const QString& folder : knownRuns()) addRow(RunFolder(folder.toStdString()));
  table_->setCurrentItem(table_->topLevelItem(0));
  empty_->setVisible(table_->topLevelItemCount() == 0);
}

void RunList::showEvent(QShowEvent* /*event*/) {
  reload();
}

void RunList::hideEvent(QHideEvent* /*event*/) {
  table_->setCurrentItem(nullptr);  // which turns off the actions' shortcuts
}

void RunList::addRow(const RunFolder& folder) {
  const QString path = QString::fromStdString(folder.path());
  auto* row = new QTreeWidgetItem;
  row->setFlags(row->flags() | Qt::ItemIsEditable);
  row->setData(kName, Qt::UserRole, path);
  row->setToolTip(kName, Qt::convertFromPlainText(path));
  row->setText(kChanged, lastChange(path).toString("d MMM yyyy, HH:mm"));
  try {
    const RunLabel label = folder.readLabel();
    row->setText(kName, QString::fromStdString(label.name));
    row->setText(kNotes, QString::fromStdString(label.notes));
    const RunStatus status = folder.readStatus();
    row->setText(kScenario, QString::fromStdString(status.scenario));
    row->setText(kSeed, QString::number(status.seed));
    row->setText(kProgress, progressOf(status));
    row->setText(kBest, status.bestSuccessRate < 0 ? "–" : percent(status.bestSuccessRate));
  } catch (const std::exception&) {
    row->setText(kProgress, tr("Cannot be read"));  // opening it says why
  }
  table_->addTopLevelItem(row);
}

void RunList::edit(int column) {
  table_->editItem(table_->currentItem(), column);
}

void RunList::saveLabel(QTreeWidgetItem* row) {
  try {
    RunFolder(folderOf(row).toStdString())
        .writeLabel({row->text(kName).trimmed().toStdString(), row->text(kNotes).toStdString()});
  } catch (const std::exception& error) {
    showError(this, tr("The name and notes could not be saved."), QString::fromUtf8(error.what()));
  }
}

void RunList::confirmRemoval() {
  const QString folder = folderOf(table_->currentItem());
  auto* question = new QMessageBox(QMessageBox::NoIcon, tr("Delete run"), {}, QMessageBox::Cancel, this);
  question->setTextFormat(Qt::PlainText);
  question->setText(tr("Delete “%1”, with its policies and its checkpoint? This cannot be undone.\n\n%2")
                        .arg(table_->currentItem()->text(kName), folder));
  question->setAttribute(Qt::WA_DeleteOnClose);
  connect(question->addButton(tr("Delete"), QMessageBox::DestructiveRole), &QPushButton::clicked, this, [=, this] {
    try {
      RunFolder(folder.toStdString()).remove();
      Q_EMIT removed(folder);
    } catch (const std::exception& error) {
      showError(this, tr("The run could not be deleted."), QString::fromUtf8(error.what()));
    }
    reload();
  });
  question->setDefaultButton(QMessageBox::Cancel);
  question->open();
}

}  // namespace pilotage
