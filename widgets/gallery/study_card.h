#pragma once

#include <QAbstractButton>
#include <QTimer>

#include "widgets/world/background_playback.h"
#include "widgets/world/world_view.h"

namespace pilotage {

/// A study, with its shipped policy at play. Clicking it opens the study for training.
class StudyCard : public QAbstractButton {
  Q_OBJECT

 public:
  explicit StudyCard(const std::string& name, QWidget* parent = nullptr);

 Q_SIGNALS:
  void playWanted();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void showFrames(const std::vector<const ViewFrame*>& frames);

  QString summary_;
  BackgroundPlayback playback_;
  bool aimed_ = false;
  WorldView* view_ = new WorldView(this);
  QTimer timer_;
};

}  // namespace pilotage
