#pragma once

#include <QCompleter>
#include <QLineEdit>

#include "formulas/signals.h"

namespace pilotage {

/// A line for a formula, which completes the name of a signal or a function as it is typed.
class FormulaEdit : public QLineEdit {
  Q_OBJECT

 public:
  /// The table must outlive it, and is read whenever the text changes.
  explicit FormulaEdit(const SignalTable& signals, QWidget* parent = nullptr);

  /// What is wrong with the text as it stands; empty if nothing is.
  QString fault() const;

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QString wordBeforeCursor() const;
  void offerNames();

  const SignalTable& signals_;
  QCompleter* names_;
};

}  // namespace pilotage
