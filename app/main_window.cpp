#include "main_window.h"

#include <QActionGroup>
#include <QCloseEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QToolBar>

#include "config/document.h"
#include "train/subject.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/maps/map_import_dialog.h"

namespace pilotage {

MainWindow::MainWindow() {
  applyTheme(QSettings().value("dark").toBool());
  setWindowTitle("Pilotage");
  setWindowIcon(icon("pilotage"));
  resize(QSize(1366, 768).boundedTo(screen()->availableSize()));
  restoreGeometry(QSettings().value("geometry").toByteArray());
  pages_->addWidget(gallery_);
  pages_->addWidget(train_);
  setCentralWidget(pages_);
  setAcceptDrops(true);
  addRail();
  addMenus();
  showPage(gallery_);

  connect(gallery_, &Gallery::scenarioChosen, this, [this](const QString& name) {
    openAsked([&] { model_.openScenario(loadShipped(name.toStdString())); });
  });
  connect(gallery_->runs(), &RunList::openRequested, this, [this](const QString& folder) {
    if (model_.active() && model_.shows(folder.toStdString())) return showPage(train_);
    openAsked([&] { open(folder.toStdString()); });
  });
  connect(gallery_->runs(), &RunList::removed, this, [this] {
    if (model_.folder() && !model_.active() && !model_.folder()->holdsRun()) model_.startOver();
  });
}

MainWindow::~MainWindow() {
  delete train_;  // before the model that it refers to
}

void MainWindow::addRail() {
  showGallery_ = makeAction(this, tr("Gallery"), icon("gallery"), Qt::CTRL | Qt::Key_1, tr("Studies and runs"));
  showTrain_ = makeAction(this, tr("Train"), icon("train"), Qt::CTRL | Qt::Key_2, tr("The open scenario or run"));
  darkTheme_ = makeAction(this, tr("Dark"), icon("theme"), Qt::CTRL | Qt::SHIFT | Qt::Key_D,
                          tr("Switch between light and dark"));
  auto* pages = new QActionGroup(this);
  for (QAction* action : {showGallery_, showTrain_}) pages->addAction(action)->setCheckable(true);
  darkTheme_->setCheckable(true);
  darkTheme_->setChecked(theme().dark);
  connect(showGallery_, &QAction::triggered, this, [this] { showPage(gallery_); });
  connect(showTrain_, &QAction::triggered, this, [this] { showPage(train_); });
  connect(darkTheme_, &QAction::toggled, this, [](bool dark) {
    applyTheme(dark);
    QSettings().setValue("dark", dark);
  });

  auto* rail = new QToolBar;
  rail->setObjectName("rail");
  rail->setMovable(false);
  rail->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
  rail->setIconSize({22, 22});
  rail->toggleViewAction()->setVisible(false);
  rail->addActions(pages->actions());
  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
  rail->addWidget(gap);
  rail->addAction(darkTheme_);
  addToolBar(Qt::LeftToolBarArea, rail);
}

void MainWindow::addMenus() {
  QMenu* file = menuBar()->addMenu(tr("&File"));
  file->addAction(tr("&Open Scenario…"), QKeySequence::Open, this, [this] {
    openChosen(QFileDialog::getOpenFileName(this, tr("Open a scenario"), {}, tr("Scenarios (*.yaml *.yml)")));
  });
  file->addAction(tr("Open &Run…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, [this] {
    openChosen(QFileDialog::getExistingDirectory(this, tr("Open a run's folder"),
                                                 QString::fromStdString(RunFolder::home())));
  });
  file->addAction(tr("&Import ROS Map…"), Qt::CTRL | Qt::Key_I, this, [this] {
    openChosen(
        QFileDialog::getOpenFileName(this, tr("Import a ROS map"), {}, tr("Map descriptions (*.yaml *.yml)")));
  });
  file->addSeparator();
  file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

  QMenu* run = menuBar()->addMenu(tr("&Run"));
  run->addActions(train_->runActions());
  run->addSection(tr("Selected in the gallery"));
  run->addActions(gallery_->runs()->actions());

  QMenu* view = menuBar()->addMenu(tr("&View"));
  view->addActions({showGallery_, showTrain_});
  view->addSeparator();
  view->addActions(train_->viewActions());
  view->addMenu(train_->chartsMenu());
  view->addSeparator();
  view->addAction(darkTheme_);

  menuBar()->addMenu(tr("&Help"))->addAction(tr("&About Pilotage"), this, [this] {
    QMessageBox::about(
        this, tr("About Pilotage"),
        tr("Pilotage %1\nReinforcement learning for unmanned vehicles.\n\nFree software under the GNU "
           "General Public License, version 3.")
            .arg(PILOTAGE_VERSION));
  });
}

void MainWindow::showPage(QWidget* page) {
  pages_->setCurrentWidget(page);
  page->setFocus();
  showTrain_->setEnabled(model_.recipe() != nullptr);
  (page == train_ ? showTrain_ : showGallery_)->setChecked(true);
}

void MainWindow::open(const std::string& target, const std::vector<std::string>& overrides) {
  if (const RunFolder folder(target); folder.holdsRun() && overrides.empty()) {
    model_.openRun(folder);
    RunList::remember(folder);
  } else {
    model_.openScenario(withOverrides(findDocument(target), overrides));
  }
  showPage(train_);
}

void MainWindow::openChosen(const QString& path) {
  if (path.isEmpty()) return;
  try {
    if (!RosMap::describes(path.toStdString())) return openAsked([&] { open(path.toStdString()); });
    auto* dialog = new MapImportDialog(path.toStdString(), this);
    connect(dialog, &MapImportDialog::saved, this, &MainWindow::openChosen);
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
  if (const QString beside = file.dir().filePath(file.completeBaseName() + ".yaml");
      file.isFile() && file.suffix() != "yml" && QFileInfo::exists(beside))
    path = beside;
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
    showError(this, tr("This cannot be opened."), QString::fromUtf8(error.what()));
  }
}

void MainWindow::closeEvent(QCloseEvent* event) {
  const bool wasTraining = model_.active();
  model_.stopAndWait();
  QSettings().setValue("geometry", saveGeometry());
  // If the checkpoint could not be written, the window stays to say so.
  event->setAccepted(!wasTraining || model_.error().isEmpty());
  if (!event->isAccepted()) showPage(train_);
}

}  // namespace pilotage
