#pragma once

#include <QLabel>
#include <QToolButton>

#include "widgets/design/scenario_document.h"

namespace pilotage {

/// One parameter's row in the inspector, made from its declaration: label, editor, unit, and what is wrong with it.
class Field : public QWidget {
  Q_OBJECT

 public:
  /// With `removable`, the key is the user's own name, which can be changed or taken away.
  Field(ScenarioDocument& document, Declaration declared, bool removable, QWidget* parent = nullptr);

  /// Shows the document's present value.
  void refresh();

 private:
  QWidget* makeEditor();
  QToolButton* addButton(const char* picture, const QString& tip, const std::function<void()>& action);
  void commit(const QString& text);
  void toggleRange();
  void showFault(const QString& fault);

  ScenarioDocument& document_;
  Declaration declared_;
  QLabel* label_;
  QLabel* fault_;
  QWidget* editor_;
  QLayout* row_ = nullptr;
  QToolButton* revert_ = nullptr;
  QToolButton* lift_ = nullptr;
  QString shown_;
};

}  // namespace pilotage
