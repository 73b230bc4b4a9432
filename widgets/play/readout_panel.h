#pragma once

#include <QWidget>

#include "widgets/play/player.h"

namespace pilotage {

/// What the policy gets from its sensors at this step, what it makes of each action, and what it expects to earn.
class ReadoutPanel : public QWidget {
  Q_OBJECT

 public:
  explicit ReadoutPanel(Player& player, QWidget* parent = nullptr);

  void showAgent(int agent);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Player& player_;
  int agent_ = 0;
  int framesSkipped_ = 0;
};

}  // namespace pilotage
