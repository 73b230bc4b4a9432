#include <QActionGroup>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QToolBar>

#include "config/shipped.h"
#include "widgets/help/manual.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "window/main_window.h"

namespace pilotage {

void MainWindow::addRail() {
  pageActions_ = {
      makeAction(this, tr("Gallery"), icon("gallery"), Qt::CTRL | Qt::Key_1, tr("Studies and runs")),
      makeAction(this, tr("Design"), icon("design"), Qt::CTRL | Qt::Key_2,
                 tr("Draw the scenario and its curriculum")),
      makeAction(this, tr("Train"), icon("train"), Qt::CTRL | Qt::Key_3, tr("The open scenario or run")),
      makeAction(this, tr("Play"), icon("play"), Qt::CTRL | Qt::Key_4,
                 tr("Watch a trained policy, and experiment with it")),
      makeAction(this, tr("Compare"), icon("compare"), Qt::CTRL | Qt::Key_5,
                 tr("Sweep seeds and settings, and compare runs"))};
  auto* pages = new QActionGroup(this);
  for (int page = 0; page < pageActions_.size(); ++page) {
    pages->addAction(pageActions_[page])->setCheckable(true);
    connect(pageActions_[page], &QAction::triggered, this, [this, page] { showPage(pages_->widget(page)); });
  }
  darkTheme_ = makeAction(this, tr("Dark"), icon("theme"), Qt::CTRL | Qt::SHIFT | Qt::Key_D,
                          tr("Switch between light and dark"));
  darkTheme_->setCheckable(true);
  darkTheme_->setChecked(theme().dark);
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
  rail->addActions(pageActions_);
  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
  rail->addWidget(gap);
  rail->addAction(darkTheme_);
  addToolBar(Qt::LeftToolBarArea, rail);
  rail_ = rail;
}

void MainWindow::addFileMenu() {
  QMenu* file = menuBar()->addMenu(tr("&File"));
  QAction* blank = file->addAction(tr("&New Scenario"), QKeySequence::New, this,
                                   [this] { designAsked([this] { design_->openBlank(); }); });
  connect(gallery_, &Gallery::blankWanted, blank, &QAction::trigger);
  QMenu* studies = file->addMenu(tr("New &from"));
  for (const auto& entry : shippedScenarios()) {
    studies->addAction(QString::fromStdString(entry.first), this, [this, entry] {
      designAsked([this, entry] { design_->file().openText(std::string(entry.second), entry.first); });
    });
  }
  file->addAction(tr("&Open Scenario…"), QKeySequence::Open, this, [this] {
    openChosen(QFileDialog::getOpenFileName(this, tr("Open a scenario"), {}, tr("Scenarios (*.yaml *.yml)")));
  });
  QMenu* recent = file->addMenu(tr("Open R&ecent"));
  connect(recent, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    for (const QString& path : ScenarioFile::recentFiles())
      recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { openChosen(path); });
    if (recent->isEmpty()) recent->addAction(tr("None yet"))->setEnabled(false);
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
  file->addActions(design_->saveActions());
  file->addSeparator();
  file->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
}

void MainWindow::addMenus() {
  const auto addMenu = [this](const QString& title, std::initializer_list<QList<QAction*>> groups) {
    QMenu* menu = menuBar()->addMenu(title);
    for (const QList<QAction*>& group : groups) {
      menu->addActions(group);
      menu->addSeparator();
    }
    return menu;
  };
  addFileMenu();
  designMenus_ = {addMenu(tr("&Edit"), {design_->editActions()}),
                  addMenu(tr("&Draw"), {design_->toolActions(), design_->previewActions()}),
                  addMenu(tr("&Stage"), {design_->stageActions()})};
  addMenu(tr("&Run"), {design_->runActions(), train_->runActions(), train_->coachActions(),
                       train_->steeringActions(), gallery_->runs()->actions()});
  playMenu_ = addMenu(tr("&Play"), {play_->playActions()});
  compareMenu_ = addMenu(tr("&Compare"), {compare_->sweepActions(), compare_->exportActions()});
  addMenu(tr("&View"), {pageActions_, train_->viewActions() << train_->chartsMenu()->menuAction(), {darkTheme_}});
  QMenu* help = menuBar()->addMenu(tr("&Help"));
  help->addAction(tr("&Manual"), Qt::Key_F1, this, [this] { Manual::open(this, "README.md"); });
  help->addAction(tr("&Tutorial"), this, [this] { Manual::open(this, "docs/tutorial.md"); });
  help->addAction(tr("&About Pilotage"), this, [this] {
    QMessageBox::about(
        this, tr("About Pilotage"),
        tr("Pilotage %1\nReinforcement learning for unmanned vehicles.\n\nFree software under the GNU "
           "General Public License, version 3.")
            .arg(PILOTAGE_VERSION));
  });
}

}  // namespace pilotage
