#pragma once

#include <QBoxLayout>
#include <QWidget>

#include "widgets/play/play_view.h"

namespace pilotage {

/// Ways to make the episode harder, to take the controls, and to add ghosts.
class ExperimentPanel : public QWidget {
  Q_OBJECT

 public:
  /// `ghosts` is the menu of policies that can be added.
  ExperimentPanel(Player& player, PlayView& view, QMenu* ghosts, QWidget* parent = nullptr);

 private:
  void addHandicaps(QBoxLayout* layout);

  Player& player_;
};

}  // namespace pilotage
