#pragma once

#include <QCompleter>
#include <QLineEdit>
#include <functional>

#include "formulas/signals.h"

namespace pilotage {

/// A line for a formula, which completes the name of a signal or a function as it is typed.
class FormulaEdit : public QLineEdit {
  Q_OBJECT

 public:
  using Signals = std::function<const SignalTable&()>;

  /// `signals` is asked whenever the text changes, since each edit of a document makes a new table.
  explicit FormulaEdit(Signals signals, QWidget* parent = nullptr);

  /// What is wrong with the text as it stands; empty if nothing is.
  QString fault() const;

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QString wordBeforeCursor() const;
  void offerNames();

  Signals signals_;
  QCompleter* names_;
};

}  // namespace pilotage
