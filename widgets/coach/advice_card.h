#pragma once

#include <QFrame>
#include <QLabel>

#include "coach/coach.h"

namespace pilotage {

/// One of the coach's findings: the cause, the evidence, and the edits with a button that applies them.
class AdviceCard : public QFrame {
  Q_OBJECT

 public:
  /// The likeliest cause's button stands out.
  AdviceCard(const Advice& advice, bool likeliest, QWidget* parent = nullptr);

 Q_SIGNALS:
  void applyWanted();
  void watchWanted();
};

/// A label that wraps, can be copied from, and never widens its panel.
QLabel* makeParagraph(const QString& text, const char* style = "");

}  // namespace pilotage
