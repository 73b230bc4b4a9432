#pragma once

#include <QLabel>
#include <QListWidget>

#include "widgets/design/scenario_document.h"

namespace pilotage {

/// What `pilotage check` would say. Clicking a problem selects the thing that has it.
class ProblemList : public QWidget {
  Q_OBJECT

 public:
  explicit ProblemList(ScenarioDocument& document, QWidget* parent = nullptr);

  void setProblems(const Problems& problems);
  const Problems& problems() const { return problems_; }

 Q_SIGNALS:
  /// For a problem that has no place but a line of the text.
  void lineChosen(int line);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void choose(const Problem& problem);

  ScenarioDocument& document_;
  Problems problems_;
  QLabel* heading_;
  QListWidget* list_ = new QListWidget;
};

}  // namespace pilotage
