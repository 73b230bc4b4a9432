#include "widgets/compare/compare_workspace.h"

#include <QBoxLayout>
#include <QFileDialog>

#include "widgets/compare/sweep_dialog.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"

namespace pilotage {

CompareWorkspace::CompareWorkspace(std::function<Node()> designed, QWidget* parent)
    : QWidget(parent), designed_(std::move(designed)) {
  addSweepActions();
  addExport(tr("Save &Figure…"), {}, tr("The curves as PNG, SVG or PDF"),
            {tr("PNG picture (*.png)"), tr("SVG drawing (*.svg)"), tr("PDF (*.pdf)")});
  addExport(tr("Save &Table…"), {}, tr("The table as CSV or LaTeX"), {tr("CSV (*.csv)"), tr("LaTeX (*.tex)")});
  addExport(tr("Save &Report…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, tr("Curves and tables as one web page"),
            {tr("Web page (*.html)")});

  auto* top = new QHBoxLayout;
  top->setSpacing(6);
  top->addLayout(stackedLabels(makeLabel(tr("Compare"), "title"),
                               makeLabel(tr("Runs that differ only in their seed form a group."), "muted")),
                 1);
  for (QAction* action : exports_) top->addWidget(makeButton(action, Qt::ToolButtonTextBesideIcon));
  top->addWidget(makeButton(newSweep_, Qt::ToolButtonTextBesideIcon, "primary"));

  auto* side = new QFrame;
  side->setObjectName("panel");
  side->setFixedWidth(290);
  auto* bar = new QHBoxLayout;
  bar->setSpacing(0);
  bar->addWidget(makeLabel(tr("Sweeps and runs"), "heading"), 1);
  for (QAction* action : {goOn_, stop_, addFolder_})
    bar->addWidget(makeButton(action, Qt::ToolButtonIconOnly, "quiet"));
  auto* column = new QVBoxLayout(side);
  column->addLayout(bar);
  column->addWidget(sources_);

  auto* middle = new QHBoxLayout;
  middle->addWidget(side);
  middle->addWidget(panel_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(14, 10, 14, 12);
  layout->setSpacing(10);
  layout->addLayout(top);
  layout->addLayout(middle, 1);

  connect(sources_, &SourceList::choiceChanged, this, [this] { panel_->compare(sources_->chosen()); });
  connect(sources_, &SourceList::choiceChanged, this, &CompareWorkspace::showState);
  connect(sources_, &SourceList::currentRowChanged, this, &CompareWorkspace::showState);
  connect(panel_, &ComparisonPanel::shown, this, &CompareWorkspace::showState);
  connect(queue_, &SweepQueue::failed, this, [this](const QString& cause) {
    showError(this, tr("Not every run of the sweep could be finished."), cause);
  });
  showState();
}

void CompareWorkspace::addSweepActions() {
  newSweep_ = makeAction(this, tr("&New Sweep…"), icon("new", &Theme::onAccent), Qt::CTRL | Qt::SHIFT | Qt::Key_N,
                         tr("Train several seeds and settings"));
  goOn_ = makeAction(this, tr("&Finish Sweep"), icon("play"), {}, tr("Queue the runs that this sweep lacks"));
  stop_ = makeAction(this, tr("&Stop Sweep"), icon("stop"), {}, tr("Stop this sweep at its runs' checkpoints"));
  addFolder_ =
      makeAction(this, tr("&Add Folder…"), icon("open"), {}, tr("Compare a run or a sweep from elsewhere"));
  connect(newSweep_, &QAction::triggered, this, &CompareWorkspace::askForSweep);
  connect(goOn_, &QAction::triggered, this, [this] { queue_->add(sources_->currentSweep(), {}); });
  connect(stop_, &QAction::triggered, this, [this] { queue_->stop(sources_->currentSweep()); });
  connect(addFolder_, &QAction::triggered, this, [this] {
    const QString folder = QFileDialog::getExistingDirectory(this, tr("Add a run or a sweep"));
    if (Sweep::isIn(folder.toStdString()) || RunFolder(folder.toStdString()).holdsRun())
      return sources_->choose(folder, false);
    if (!folder.isEmpty()) showError(this, tr("This folder holds neither a run nor a sweep."), folder);
  });
}

void CompareWorkspace::addExport(const QString& text, const QKeySequence& shortcut, const QString& tip,
                                 const QStringList& filters) {
  exports_ << makeAction(this, text, icon("save"), shortcut, tip);
  connect(exports_.back(), &QAction::triggered, this, [this, filters] {
    auto* dialog = new QFileDialog(this, tr("Save the comparison"), "comparison");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    const auto follow = [dialog](const QString& filter) {
      dialog->setDefaultSuffix(filter.section('.', -1).chopped(1));
    };
    follow(filters[0]);
    connect(dialog, &QFileDialog::filterSelected, dialog, follow);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) {
      try {
        report().write(file.toStdString());
      } catch (const std::exception& error) {
        showError(this, tr("This could not be saved."), QString::fromUtf8(error.what()));
      }
    });
    dialog->open();
  });
}

void CompareWorkspace::askForSweep() {
  auto* dialog = new SweepDialog(designed_(), this);
  connect(dialog, &SweepDialog::prepared, this, [this](const QString& folder, const QString& device) {
    queue_->add(folder.toStdString(), device.toStdString());
    openSweep(folder);
  });
  dialog->open();
}

void CompareWorkspace::showState() {
  const bool queued = queue_->holds(sources_->currentSweep());
  goOn_->setEnabled(sources_->currentIsUnfinished() && !queued);
  stop_->setEnabled(queued);
  for (QAction* action : exports_) action->setEnabled(!report().groups.empty());
}

void CompareWorkspace::showEvent(QShowEvent* /*event*/) {
  sources_->reload();
}

}  // namespace pilotage
