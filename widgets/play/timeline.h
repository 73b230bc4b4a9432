#pragma once

#include <QPixmap>
#include <QWidget>

#include "widgets/play/player.h"

namespace pilotage {

/// The episode from start to end, with each reward term and each event. Dragging scrubs.
class Timeline : public QWidget {
  Q_OBJECT

 public:
  explicit Timeline(Player& player, QWidget* parent = nullptr);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  QRectF track() const;
  double pixelOf(double step) const {
    return track().left() + step / std::max(1, player_.length()) * track().width();
  }
  void paintTerms(QPainter& painter) const;
  void paintEvents(QPainter& painter) const;

  Player& player_;
  QPixmap picture_;  // of all that does not move with time
  int pictureLength_ = -1;
  bool pictureIsDark_ = false;
};

}  // namespace pilotage
