#include "widgets/gallery/gallery.h"

#include <QBoxLayout>
#include <QPushButton>

#include "config/document.h"
#include "config/shipped.h"
#include "widgets/gallery/flow_row.h"
#include "widgets/gallery/study_card.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"

namespace pilotage {
namespace {

/// A study is a scenario that ships with its paper's preset beside it.
bool isStudy(const std::string& name) {
  return shippedScenarios().contains(name + "-paper");
}

QAbstractButton* makeChip(const std::string& name, QWidget* parent) {
  const Node document = loadShipped(name);
  auto* chip = new QPushButton(QString::fromStdString(document.find("title")->text()), parent);
  chip->setObjectName(QString::fromStdString(name));
  chip->setToolTip(QString::fromStdString(document.find("summary")->text()));
  chip->setCursor(Qt::PointingHandCursor);
  return chip;
}

}  // namespace

Gallery::Gallery(QWidget* parent) : QScrollArea(parent) {
  auto* studies = new FlowRow(12);
  auto* others = new FlowRow(8);
  for (const auto& entry : shippedScenarios()) {
    const std::string& name = entry.first;
    if (name.ends_with("-base")) continue;
    QAbstractButton* button = isStudy(name) ? new StudyCard(name, studies) : makeChip(name, others);
    if (auto* card = qobject_cast<StudyCard*>(button))
      connect(card, &StudyCard::playWanted, this, [card, this] { Q_EMIT playWanted(card->objectName()); });
    connect(button, &QAbstractButton::clicked, this,
            [button, this] { Q_EMIT scenarioChosen(button->objectName()); });
  }

  auto* page = new QWidget;
  page->setObjectName("page");
  page->setFocusPolicy(Qt::StrongFocus);
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins(24, 18, 24, 18);
  layout->setSpacing(0);
  QAction* blank = makeAction(this, tr("Draw Your Own"), icon("design"), {}, tr("Start from a blank scenario"));
  connect(blank, &QAction::triggered, this, &Gallery::blankWanted);
  auto* head = new QHBoxLayout;
  head->addWidget(makeLabel(tr("Studies"), "title"), 1);
  head->addWidget(makeButton(blank, Qt::ToolButtonTextBesideIcon));
  layout->addLayout(head);
  layout->addSpacing(2);
  layout->addWidget(makeLabel(
      tr("Pick one, press Train, and watch it learn. Or press Play to see what it has learned."), "muted"));
  layout->addSpacing(14);
  layout->addWidget(studies);
  layout->addSpacing(18);
  layout->addWidget(makeLabel(tr("Variants and examples"), "heading"));
  layout->addSpacing(8);
  layout->addWidget(others);
  layout->addSpacing(16);
  layout->addWidget(runs_, 1);
  setWidget(page);
  setWidgetResizable(true);
}

}  // namespace pilotage
