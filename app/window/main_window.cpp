#include "window/main_window.h"

#include <QCloseEvent>
#include <QDir>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

#include "config/document.h"
#include "config/shipped.h"
#include "judge/deployment.h"
#include "widgets/gallery/known_folders.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/maps/map_import_dialog.h"

namespace pilotage {

MainWindow::MainWindow() {
  applyTheme(QSettings().value("dark").toBool());
  setWindowTitle("Pilotage");
  setWindowIcon(icon("pilotage"));
  resizeWithinScreen(*this, {1366, 768});
  restoreGeometry(QSettings().value("geometry").toByteArray());
  for (QWidget* page : std::initializer_list<QWidget*>{gallery_, design_, train_, play_, compare_})
    pages_->addWidget(page);
  setCentralWidget(pages_);
  setAcceptDrops(true);
  addRail();
  addMenus();
  connectPlay();
  connectCoach();
  design_->openBlank();
  showPage(ScenarioFile::canRecover() ? static_cast<QWidget*>(design_) : gallery_);
  if (ScenarioFile::canRecover()) design_->files().offerRecovery();

  connect(gallery_, &Gallery::scenarioChosen, this, [this](const QString& name) {
    openAsked([&] {
      model_.openScenario(loadShipped(name.toStdString()));
      if (!design_->file().modified())
        design_->file().openText(std::string(shippedScenarios().at(name.toStdString())), name.toStdString());
    });
  });
  connect(gallery_->runs(), &RunList::openRequested, this, [this](const QString& folder) {
    if (model_.active() && model_.shows(folder.toStdString())) return showPage(train_);
    openAsked([&] { open(folder.toStdString()); });
  });
  connect(gallery_->runs(), &RunList::removed, this, [this] {
    if (model_.folder() && !model_.active() && !model_.folder()->holdsRun()) model_.startOver();
  });
  connect(design_, &DesignWorkspace::appliedToRun, this, [this] { showPage(train_); });
  connect(design_, &DesignWorkspace::trainingWanted, this, [this](const Node& document) {
    openAsked([&] {
      model_.openScenario(document);
      trainAsPlanned();
    });
  });
}

MainWindow::~MainWindow() {
  // Before the model that they refer to.
  delete play_;
  delete train_;
  delete design_;
}

void MainWindow::connectPlay() {
  connect(gallery_, &Gallery::playWanted, this, [this](const QString& name) {
    play_->play(name.toStdString(), tr("The shipped policy"));
    showPage(play_);
  });
  connect(pageActions_[pages_->indexOf(play_)], &QAction::triggered, this, [this] {
    if (model_.status() == nullptr || !model_.folder()->holdsRun()) return play_->player().setPlaying(true);
    const std::string run = model_.folder()->path().string() + std::to_string(model_.status()->steps);
    if (std::exchange(playedRun_, run) != run) play_->play(model_.folder()->path(), tr("The open run's best"));
    play_->player().setPlaying(true);
  });
  connect(play_, &PlayWorkspace::presenting, this, [this](bool on) {
    menuBar()->setHidden(on);
    rail_->setHidden(on);
    setWindowState(on ? windowState() | Qt::WindowFullScreen : windowState() & ~Qt::WindowFullScreen);
  });
  connect(&play_->failures(), &FailurePanel::trainingWanted, this,
          [this](const Node& document, const Contract& contract) {
            openAsked([&] {
              model_.openScenario(document);
              model_.startFrom(contract, {});
              offerToDesign({});
              trainAsPlanned();
            });
          });
}

void MainWindow::showPage(QWidget* page) {
  pages_->setCurrentWidget(page);
  page->setFocus();
  pageActions_[pages_->indexOf(train_)]->setEnabled(model_.recipe() != nullptr);
  pageActions_[pages_->currentIndex()]->setChecked(true);
  playMenu_->menuAction()->setEnabled(page == play_);
  compareMenu_->menuAction()->setEnabled(page == compare_);
  for (QMenu* menu : designMenus_) menu->menuAction()->setEnabled(page == design_);
}

void MainWindow::open(const std::string& target, const std::vector<std::string>& overrides) {
  if (Sweep::isIn(target)) {
    compare_->openSweep(QString::fromStdString(target));
    return showPage(compare_);
  }
  if (const RunFolder folder(target); folder.holdsRun() && overrides.empty()) {
    model_.openRun(folder);
    rememberFolder(folder.path());
  } else {
    model_.openScenario(withOverrides(findDocument(target), overrides));
  }
  offerToDesign(overrides.empty() ? target : "");
  showPage(train_);
}

void MainWindow::offerToDesign(const std::string& target) {
  ScenarioFile& file = design_->file();
  if (file.modified()) return;
  if (fs::is_regular_file(target)) return file.open(QString::fromStdString(target));
  const auto shipped = model_.folder() ? shippedScenarios().end() : shippedScenarios().find(target);
  file.openText(
      shipped != shippedScenarios().end() ? std::string(shipped->second) : model_.recipe()->resolvedText(),
      model_.recipe()->scenario.name);
}

void MainWindow::openChosen(const QString& path) {
  if (path.isEmpty()) return;
  if (Sweep::isIn(path.toStdString())) return open(path.toStdString());
  if (QFileInfo(path).isDir()) return openAsked([&] { open(path.toStdString()); });
  if (!RosMap::describes(path.toStdString())) return designAsked([this, path] { design_->file().open(path); });
  try {
    auto* dialog = new MapImportDialog(path.toStdString(), this);
    connect(dialog, &MapImportDialog::saved, this,
            [this](const QString& file) { openAsked([&] { open(file.toStdString()); }); });
    dialog->open();
  } catch (const std::exception& error) {
    showError(this, tr("This cannot be opened."), QString::fromUtf8(error.what()));
  }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->urls().value(0).isLocalFile()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  QString path = event->mimeData()->urls().value(0).toLocalFile();
  // People drop a map's picture as readily as its description.
  const QFileInfo file(path);
  const QString beside = file.dir().filePath(file.completeBaseName() + ".yaml");
  if (file.isFile() && file.suffix() != "yml" && QFileInfo::exists(beside)) path = beside;
  // Queued, so that a dialog does not hold up the program that the file came from.
  QMetaObject::invokeMethod(
      this, [=, this] { openChosen(path); }, Qt::QueuedConnection);
}

void MainWindow::openAsked(const std::function<void()>& opening) {
  const QString question = tr("A run is training. Stop it? It can be resumed from the gallery.");
  if (model_.active() && QMessageBox::question(this, tr("Stop training"), question) != QMessageBox::Yes) return;
  try {
    opening();
    showPage(train_);
  } catch (const std::exception& error) {
    showError(this, tr("This cannot be trained as it is."), QString::fromUtf8(error.what()));
  }
}

void MainWindow::designAsked(const std::function<void()>& opening) {
  design_->files().whenSafe([this, opening] {
    try {
      opening();
      showPage(design_);
    } catch (const std::exception& error) {
      showError(this, tr("This cannot be opened."), QString::fromUtf8(error.what()));
    }
  });
}

void MainWindow::closeEvent(QCloseEvent* event) {
  design_->settle();
  if (design_->file().modified()) {
    showPage(design_);
    design_->files().whenSafe([this] { close(); });
    return event->ignore();
  }
  const QString question = tr("A sweep is running. Stop it? It can be finished later in Compare.");
  if (compare_->sweeping() && QMessageBox::question(this, tr("Stop the sweep"), question) != QMessageBox::Yes)
    return event->ignore();
  const bool wasTraining = model_.active();
  model_.stopAndWait();
  QSettings().setValue("geometry", saveGeometry());
  // If the checkpoint could not be written, the window stays to say so.
  event->setAccepted(!wasTraining || model_.error().isEmpty());
  if (!event->isAccepted()) showPage(train_);
}

}  // namespace pilotage
