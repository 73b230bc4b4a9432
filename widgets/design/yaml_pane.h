#pragma once

#include <QPlainTextEdit>
#include <QTimer>

#include "widgets/design/scenario_document.h"

namespace pilotage {

/// The document's text. Typing reaches the canvas after a short pause, and undo is the document's own.
class YamlPane : public QPlainTextEdit {
  Q_OBJECT

 public:
  explicit YamlPane(ScenarioDocument& document, QWidget* parent = nullptr);

  /// Hands over what was typed, without waiting for the pause.
  void flush();
  void showLine(int line);

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QString typed() const;
  void follow();

  ScenarioDocument& document_;
  QTimer pause_;
};

}  // namespace pilotage
