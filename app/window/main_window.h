#pragma once

#include <QMainWindow>
#include <QStackedWidget>
#include <functional>

#include "widgets/compare/compare_workspace.h"
#include "widgets/design/design_workspace.h"
#include "widgets/gallery/gallery.h"
#include "widgets/play/play_workspace.h"
#include "widgets/train/train_workspace.h"

namespace pilotage {

/// Wires the workspaces to the menus and to each other.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  /// Opens a run, a sweep, a scenario file or a shipped scenario. Throws InputError.
  void open(const std::string& target, const std::vector<std::string>& overrides = {});
  RunModel& model() { return model_; }
  DesignWorkspace& design() { return *design_; }
  TrainWorkspace& train() { return *train_; }
  PlayWorkspace& play() { return *play_; }
  CompareWorkspace& compare() { return *compare_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void addRail();
  void addFileMenu();
  void addMenus();
  void connectPlay();
  void connectCoach();
  /// Opens Train's scenario afresh with "PATH=VALUE" edits. Design gets them too, if it holds that scenario or
  /// nothing of the user's. Throws InputError.
  void editScenario(const QString& what, const std::vector<std::string>& edits);
  void trainAsPlanned() { model_.train({model_.recipe()->plan.seed}, false); }
  void showPage(QWidget* page);
  /// A scenario, a run or a map.
  void openChosen(const QString& path);
  /// For Train: asks first if it would stop a run. Both report errors in a dialog.
  void openAsked(const std::function<void()>& opening);
  /// For Design: asks first if it would lose changes.
  void designAsked(const std::function<void()>& opening);
  /// Gives Design what Train has opened, unless it holds changes of its own.
  void offerToDesign(const std::string& target);

  RunModel model_;
  QStackedWidget* pages_ = new QStackedWidget;
  Gallery* gallery_ = new Gallery;
  DesignWorkspace* design_ = new DesignWorkspace(model_);
  TrainWorkspace* train_ = new TrainWorkspace(model_);
  PlayWorkspace* play_ = new PlayWorkspace(model_, design_->document());
  CompareWorkspace* compare_ = new CompareWorkspace([this] { return design_->document().whole(); });
  QList<QAction*> pageActions_;  // in the order of the pages
  QList<QMenu*> designMenus_;
  QMenu* playMenu_ = nullptr;
  QMenu* compareMenu_ = nullptr;
  QWidget* rail_ = nullptr;
  std::string playedRun_;  // the folder and the step of the run that Play last took up
  QAction* darkTheme_ = nullptr;
};

}  // namespace pilotage
