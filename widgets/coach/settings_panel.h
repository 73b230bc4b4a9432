#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QSpinBox>
#include <QTreeWidget>

#include "widgets/train/run_model.h"

namespace pilotage {

/// Shows the settings that follow from the open scenario, lets the user pin them, and searches for better ones.
class SettingsPanel : public QWidget {
  Q_OBJECT

 public:
  explicit SettingsPanel(RunModel& model, QWidget* parent = nullptr);
  ~SettingsPanel() override { stopSearch(); }

 Q_SIGNALS:
  /// Each is "PATH=VALUE", to be written into the scenario.
  void pinWanted(const std::vector<std::string>& settings);
  void attentionWanted();

 private:
  struct Progress {
    std::atomic<double> done{0};
    std::atomic<bool> stopped{false};
  };

  void layOut();
  void list();
  void startSearch();
  void stopSearch();
  void report(const QString& text);
  void showState();

  RunModel& model_;
  QAction* find_;
  QLabel* result_;
  QTreeWidget* rows_ = new QTreeWidget;
  QSpinBox* seconds_ = new QSpinBox;
  QProgressBar* bar_ = new QProgressBar;
  std::vector<std::string> listed_;
  std::shared_ptr<Progress> progress_;  // while it searches
  QTimer timer_;
  BackgroundJob job_;
};

}  // namespace pilotage
