#pragma once

#include <QScrollArea>

#include "widgets/gallery/run_list.h"

namespace pilotage {

/// The first page: the studies, the other shipped scenarios, and the user's runs.
class Gallery : public QScrollArea {
  Q_OBJECT

 public:
  explicit Gallery(QWidget* parent = nullptr);

  RunList* runs() const { return runs_; }

 Q_SIGNALS:
  void scenarioChosen(const QString& name);
  void playWanted(const QString& name);
  void blankWanted();

 private:
  RunList* runs_ = new RunList;
};

}  // namespace pilotage
