#include "widgets/coach/advice_card.h"

#include <QBoxLayout>

#include "widgets/look/controls.h"

namespace pilotage {

QLabel* makeParagraph(const QString& text, const char* style) {
  QLabel* label = makeLabel(text, style);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setMinimumWidth(1);
  return label;
}

AdviceCard::AdviceCard(const Advice& advice, bool likeliest, QWidget* parent) : QFrame(parent) {
  setObjectName(likeliest ? "notice" : "panel");
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(12, 10, 12, 10);
  layout->setSpacing(6);
  layout->addWidget(makeParagraph(QString::fromStdString(advice.message), "strong"));
  layout->addWidget(makeParagraph(QString::fromStdString(advice.evidence)));
  QStringList edits;
  for (const std::string& edit : advice.edits)
    edits << QString::fromStdString(std::string(edit).replace(edit.find('='), 1, ": "));
  if (!edits.isEmpty()) layout->addWidget(makeParagraph(edits.join('\n'), "muted"));

  auto* buttons = new QHBoxLayout;
  if (!edits.isEmpty()) {
    QAction* apply = makeAction(this, tr("Apply and Train"), {}, {}, tr("Make these edits, and start a new run"));
    connect(apply, &QAction::triggered, this, &AdviceCard::applyWanted);
    buttons->addWidget(makeButton(apply, Qt::ToolButtonTextOnly, likeliest ? "primary" : ""));
  }
  if (advice.episode) {
    QAction* watch = makeAction(this, tr("Watch"), {}, {}, tr("Play an episode that shows it"));
    connect(watch, &QAction::triggered, this, &AdviceCard::watchWanted);
    buttons->addWidget(makeButton(watch, Qt::ToolButtonTextOnly));
  }
  buttons->addStretch();
  layout->addLayout(buttons);
}

}  // namespace pilotage
