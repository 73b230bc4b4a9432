#pragma once

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

#include "widgets/play/player.h"

namespace pilotage {

/// Play, pause and step, the speed, and which episode.
class Transport : public QWidget {
  Q_OBJECT

 public:
  explicit Transport(Player& player, QWidget* parent = nullptr);

 Q_SIGNALS:
  void outcomeWanted(bool success);

 private:
  void showState();
  void showTime();

  Player& player_;
  QAction* play_ = nullptr;
  QComboBox* speed_ = new QComboBox;
  QLineEdit* seed_ = new QLineEdit;
  QLabel* clock_;
};

}  // namespace pilotage
