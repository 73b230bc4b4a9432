#pragma once

#include <QTreeView>
#include <set>

#include "widgets/design/scenario_document.h"

namespace pilotage {

/// The scenario's sections and named parts as a tree. Its selection is the document's.
class Outline : public QTreeView {
  Q_OBJECT

 public:
  explicit Outline(ScenarioDocument& document, QWidget* parent = nullptr);

  /// Invalid if the path has no row.
  QModelIndex rowOf(const std::string& path) const;

 protected:
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  class Rows;

  void follow();
  void followSelection();

  ScenarioDocument& document_;
  Rows* rows_;
  std::set<std::string> expanded_{"world", "world.obstacles", "vehicles", "task"};
  bool following_ = false;
};

}  // namespace pilotage
