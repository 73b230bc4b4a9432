#include "widgets/design/formula_edit.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QStringListModel>

#include "formulas/formula_functions.h"
#include "formulas/formulas.h"

namespace pilotage {

FormulaEdit::FormulaEdit(Signals signals, QWidget* parent)
    : QLineEdit(parent), signals_(std::move(signals)), names_(new QCompleter(QStringList(), this)) {
  names_->setWidget(this);
  connect(this, &QLineEdit::textEdited, this, &FormulaEdit::offerNames);
  connect(names_, qOverload<const QString&>(&QCompleter::activated), this, [this](const QString& name) {
    insert(name.mid(wordBeforeCursor().size()));
    names_->popup()->hide();
  });
}

QString FormulaEdit::wordBeforeCursor() const {
  static const QRegularExpression word(R"([A-Za-z_]\w*$)");
  return word.match(text().left(cursorPosition())).captured();
}

void FormulaEdit::offerNames() {
  const QString word = wordBeforeCursor();
  QStringList names;
  for (const SignalTable::Signal& signal : signals_().all()) {
    if (signal.provided) names << (word.startsWith("prev") ? "prev_" : "") + QString::fromStdString(signal.name);
  }
  names.sort();
  // After the signals, so that Return takes `speed` and not `sin(`.
  for (const FormulaFunction& function : formulaFunctions()) names << QString::fromStdString(function.name) + "(";
  static_cast<QStringListModel*>(names_->model())->setStringList(names);
  names_->setCompletionPrefix(word);
  if (word.isEmpty() || names_->completionCount() == 0 || names.contains(word)) return names_->popup()->hide();
  names_->complete();
  names_->popup()->setCurrentIndex(names_->completionModel()->index(0, 0));
}

void FormulaEdit::keyPressEvent(QKeyEvent* event) {
  const bool chooses =
      event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Tab;
  if (chooses && names_->popup()->isVisible()) return event->ignore();  // the completer takes it
  QLineEdit::keyPressEvent(event);
}

QString FormulaEdit::fault() const {
  Problems problems;
  SignalTable known;
  for (const SignalTable::Signal& signal : signals_().all()) {
    if (signal.provided) known.provide(signal.name, signal.unit, signal.help);
  }
  Section section(nestAt("formula", Node::scalar(text().toStdString())), problems);
  Formulas().read(section, "formula", {}, known);
  known.check(problems);
  return problems.empty() ? QString() : QString::fromStdString(problems[0].message);
}

}  // namespace pilotage
