#include "widgets/compare/source_list.h"

#include <QTextDocument>

#include "widgets/gallery/known_folders.h"
#include "widgets/look/text.h"

namespace pilotage {
namespace {

enum SourceRole { kFolderRole = Qt::UserRole, kScenarioRole, kUnfinishedRole };

}  // namespace

SourceList::SourceList(const SweepQueue& queue, QWidget* parent) : QListWidget(parent), queue_(queue) {
  setObjectName("wrapped");
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setTextElideMode(Qt::ElideMiddle);
  connect(this, &QListWidget::itemChanged, this, [this](QListWidgetItem* row) {
    ticked_.removeAll(row->data(kFolderRole).toString());
    if (row->checkState() == Qt::Checked) ticked_ << row->data(kFolderRole).toString();
    Q_EMIT choiceChanged();
  });
  connect(&queue, &SweepQueue::changed, this, [this] {
    if (isVisible()) reload();
  });
}

void SourceList::describe(QListWidgetItem& row) const {
  const fs::path folder = row.data(kFolderRole).toString().toStdString();
  const auto show = [&](const std::string& name, const QString& state) {
    row.setText(QString::fromStdString(name) + "\n" + state);
  };
  if (!Sweep::isIn(folder)) {
    const RunStatus status = RunFolder(folder).readStatus();
    row.setData(kScenarioRole, QString::fromStdString(status.scenario));
    return show(RunFolder(folder).readLabel().name,
                tr("Seed %1 · %2 steps").arg(status.seed).arg(shortNumber(static_cast<double>(status.steps))));
  }
  const Sweep sweep = Sweep::open(folder);
  const SweepRunner* runner = queue_.runnerOf(folder);
  const auto done = runner != nullptr ? runner->done() : sweep.tasks() - std::ssize(sweep.missing());
  row.setData(kUnfinishedRole, done < sweep.tasks());
  const QString state = runner != nullptr      ? tr("Running")
                        : queue_.holds(folder) ? tr("Queued")
                        : done < sweep.tasks() ? tr("Unfinished")
                                               : tr("Sweep");
  show(folder.filename(), tr("%1 · %2 of %3 runs done").arg(state).arg(done).arg(sweep.tasks()));
}

void SourceList::reload() {
  const QVariant current = currentItem() != nullptr ? currentItem()->data(kFolderRole) : QVariant();
  const QStringList folders = knownSweeps() + knownRuns();
  ticked_.removeIf([&](const QString& folder) { return !folders.contains(folder); });
  QSignalBlocker quiet(this);
  clear();
  for (const QString& folder : folders) {
    auto* row = new QListWidgetItem(this);
    row->setData(kFolderRole, folder);
    row->setToolTip(Qt::convertFromPlainText(folder));
    try {
      describe(*row);
    } catch (const std::exception&) {
      row->setText(folder + "\n" + tr("Cannot be read"));  // ticking it says why
    }
    if (current == folder || (!current.isValid() && ticked_.contains(folder))) setCurrentItem(row);
  }
  if (ticked_.isEmpty() && count() > 0) tickByDefault();
  for (int row = 0; row < count(); ++row)
    item(row)->setCheckState(ticked_.contains(folders[row]) ? Qt::Checked : Qt::Unchecked);
  quiet.unblock();
  Q_EMIT choiceChanged();
}

void SourceList::tickByDefault() {
  setCurrentRow(0);
  const QVariant scenario = item(0)->data(kScenarioRole);
  for (int row = count() - 1; row >= 0; --row) {
    if (row == 0 || (scenario.isValid() && item(row)->data(kScenarioRole) == scenario))
      ticked_ << item(row)->data(kFolderRole).toString();
  }
}

void SourceList::choose(const QString& folder, bool alone) {
  rememberFolder(folder.toStdString());
  if (alone) ticked_.clear();
  ticked_ << QString::fromStdString(fs::weakly_canonical(folder.toStdString()));
  setCurrentItem(nullptr);
  reload();
}

std::vector<fs::path> SourceList::chosen() const {
  std::vector<fs::path> folders;
  for (const QString& folder : ticked_) folders.emplace_back(folder.toStdString());
  return folders;
}

fs::path SourceList::currentSweep() const {
  const bool sweep = currentItem() != nullptr && currentItem()->data(kUnfinishedRole).isValid();
  return sweep ? currentItem()->data(kFolderRole).toString().toStdString() : "";
}

bool SourceList::currentIsUnfinished() const {
  return currentItem() != nullptr && currentItem()->data(kUnfinishedRole).toBool();
}

}  // namespace pilotage
