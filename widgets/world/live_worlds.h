#pragma once

#include <QComboBox>
#include <QElapsedTimer>
#include <QFrame>
#include <QLabel>
#include <QTimer>
#include <optional>

#include "policy/policy.h"
#include "widgets/world/background_playback.h"
#include "widgets/world/route_panel.h"
#include "widgets/world/world_view.h"

namespace pilotage {

/// A panel in which the newest policy plays a stage, over and over.
class LiveWorlds : public QFrame {
  Q_OBJECT

 public:
  explicit LiveWorlds(QWidget* parent = nullptr);

  /// With no policy, the vehicles act at random. Episodes go on unless the stage changes.
  void play(std::shared_ptr<const Stage> stage, Policies policies);
  /// Sets the camera and the choices for a scenario that was just opened.
  void suit(const Stage& stage);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void addViewActions();

  void restart();

  std::shared_ptr<const Stage> stage_;
  Policies policies_;
  BackgroundPlayback playback_;
  QTimer timer_;
  QElapsedTimer clock_;
  WorldView* view_ = new WorldView;
  RoutePanel* route_ = new RoutePanel;
  QLabel* caption_;
  QComboBox* layers_ = new QComboBox;
  QComboBox* worlds_ = new QComboBox;
  QComboBox* pace_ = new QComboBox;
  QAction* fit_ = nullptr;
  QAction* follow_ = nullptr;
};

}  // namespace pilotage
