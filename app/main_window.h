#pragma once

#include <QMainWindow>
#include <QStackedWidget>
#include <functional>

#include "widgets/gallery/gallery.h"
#include "widgets/train/train_workspace.h"

namespace pilotage {

/// Wires the workspaces to the menus and to each other.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  /// Opens a run folder, a scenario file or a shipped scenario. Throws InputError.
  void open(const std::string& target, const std::vector<std::string>& overrides = {});
  RunModel& model() { return model_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void addRail();
  void addMenus();
  void showPage(QWidget* page);
  /// A scenario, a run or a map.
  void openChosen(const QString& path);
  /// Asks first if it would stop a run, and reports errors in a dialog.
  void openAsked(const std::function<void()>& opening);

  RunModel model_;
  QStackedWidget* pages_ = new QStackedWidget;
  Gallery* gallery_ = new Gallery;
  TrainWorkspace* train_ = new TrainWorkspace(model_);
  QAction* showGallery_ = nullptr;
  QAction* showTrain_ = nullptr;
  QAction* darkTheme_ = nullptr;
};

}  // namespace pilotage
