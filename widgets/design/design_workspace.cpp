#include "widgets/design/design_workspace.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>
#include <QLineEdit>
#include <QMessageBox>
#include <QSplitter>

#include "widgets/background/await.h"
#include "widgets/design/inspector.h"
#include "widgets/design/outline.h"
#include "widgets/design/part_edits.h"
#include "widgets/design/problem_list.h"
#include "widgets/look/controls.h"
#include "widgets/look/icons.h"
#include "widgets/look/text.h"

namespace pilotage {

DesignWorkspace::DesignWorkspace(RunModel& runs, QWidget* parent)
    : QWidget(parent), runs_(runs), title_(makeLabel({}, "title")), subtitle_(makeLabel({}, "muted")) {
  addEditActions();
  addRunActions();
  layOut();
  setFocusProxy(&canvas_->canvas());
  connect(&file_, &ScenarioFile::stateChanged, this, &DesignWorkspace::showState);
  connect(&document_, &ScenarioDocument::viewChanged, this, &DesignWorkspace::showState);
  connect(&runs_, &RunModel::changed, this, [this] { apply_->setVisible(isVisible() && runs_.steerable()); });
  connect(strip_, &CurriculumStrip::scoresWanted, this, [this] { checker_.score(runs_.policies()); });
  hideEvent(nullptr);
}

DesignWorkspace::~DesignWorkspace() {
  // The views refer to the document, which is a member and would go first.
  blockSignals(true);
  document_.blockSignals(true);
  qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void DesignWorkspace::openBlank() {
  QFile blank(":/blank.yaml");
  file_.openText(blank.open(QIODevice::ReadOnly) ? blank.readAll().toStdString() : "", "scenario");
}

void DesignWorkspace::addEditActions() {
  const auto add = [this](QList<QAction*>& list, const QString& text, const QKeySequence& shortcut,
                          const QString& tip, const std::function<void()>& act) {
    connect(list.emplace_back(makeAction(this, text, {}, shortcut, tip)), &QAction::triggered, this, [this, act] {
      settle();
      act();
    });
  };
  const auto aside = [this] { return Vec2{2, -2} * canvas_->canvas().snapStep(); };
  const auto copy = [this] {
    if (const std::string text = copyOfSelection(document_); !text.empty())
      QApplication::clipboard()->setText(QString::fromStdString(text));
  };
  add(saving_, tr("&Save"), QKeySequence::Save, tr("Save the scenario"), [this] { files_->save(false); });
  add(saving_, tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, tr("Save it under another name"),
      [this] { files_->save(true); });
  editing_ = {document_.history().createUndoAction(this), document_.history().createRedoAction(this)};
  editing_[0]->setShortcut(QKeySequence::Undo);
  editing_[1]->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
  add(editing_, tr("Cu&t"), QKeySequence::Cut, tr("Cut the selection"), [=, this] {
    copy();
    removeSelection(document_);
  });
  add(editing_, tr("&Copy"), QKeySequence::Copy, tr("Copy the selection as YAML"), copy);
  add(editing_, tr("&Paste"), QKeySequence::Paste, tr("Add what was copied"),
      [=, this] { pasteParts(document_, QApplication::clipboard()->text().toStdString(), aside()); });
  add(editing_, tr("D&uplicate"), Qt::CTRL | Qt::Key_D, tr("Add a copy of the selection"),
      [=, this] { pasteParts(document_, copyOfSelection(document_), aside()); });
  add(editing_, tr("&Delete"), QKeySequence::Delete, tr("Delete the selection"),
      [this] { removeSelection(document_); });
  add(editing_, tr("Select &All"), QKeySequence::SelectAll, tr("Select everything on the canvas"), [this] {
    std::vector<std::string> ids;
    for (const auto& item : canvas_->canvas().items()) ids.push_back(item->id());
    std::erase(ids, "world");
    document_.select(std::move(ids));
  });
}

void DesignWorkspace::addRunActions() {
  train_ = makeAction(this, tr("Train This"), icon("play", &Theme::onAccent), Qt::CTRL | Qt::Key_Return,
                      tr("Start a new run of this scenario"));
  apply_ = makeAction(this, tr("Apply to Run"), {}, Qt::CTRL | Qt::SHIFT | Qt::Key_Return,
                      tr("Let the open run go on with this world, reward and curriculum"));
  connect(train_, &QAction::triggered, this, [this] {
    settle();
    if (!document_.syntaxErrors().empty()) return files_->notify(tr("The YAML has an error. Correct it first."));
    Q_EMIT trainingWanted(document_.whole());
  });
  connect(apply_, &QAction::triggered, this, &DesignWorkspace::applyToRun);
}

void DesignWorkspace::layOut() {
  auto* head = new QHBoxLayout;
  head->addLayout(stackedLabels(title_, subtitle_), 1);
  head->addWidget(makeButton(saving_[0], Qt::ToolButtonTextOnly));
  QToolButton* apply = makeButton(apply_, Qt::ToolButtonTextOnly);
  connect(apply_, &QAction::visibleChanged, apply, [=, this] { apply->setVisible(apply_->isVisible()); });
  head->addWidget(apply);
  head->addWidget(makeButton(train_, Qt::ToolButtonTextBesideIcon, "primary"));

  auto* outline = new Outline(document_);
  outline->addActions(editing_.mid(2, 5));
  auto* problems = new ProblemList(document_);
  connect(&checker_, &Checker::diagnosed, problems, &ProblemList::setProblems);
  connect(problems, &ProblemList::lineChosen, this, [this](int line) {
    tabs_->setCurrentWidget(yaml_);
    yaml_->showLine(line);
  });
  tabs_->addTab(new Inspector(document_), tr("Inspector"));
  tabs_->addTab(yaml_, tr("YAML"));
  tabs_->setMinimumWidth(270);
  auto* middle = new QWidget;
  auto* column = new QVBoxLayout(middle);
  column->setContentsMargins({});
  column->setSpacing(8);
  column->addWidget(canvas_, 1);
  column->addWidget(strip_);
  auto* splitter = new QSplitter;
  splitter->setHandleWidth(8);
  splitter->setChildrenCollapsible(false);
  for (QWidget* pane : std::initializer_list<QWidget*>{makePanel({outline, problems}), middle, makePanel({tabs_})})
    splitter->addWidget(pane);
  splitter->setSizes({1600, 5850, 2550});
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(14, 10, 14, 12);
  layout->setSpacing(8);
  layout->addLayout(head);
  layout->addWidget(files_);
  layout->addWidget(splitter, 1);
}

void DesignWorkspace::showState() {
  const Node* title = document_.lastView().resolved.find("title");
  title_->setText(title != nullptr ? QString::fromStdString(title->text()) : QString());
  QStringList parts{file_.path().isEmpty() ? tr("Not saved yet") : QFileInfo(file_.path()).fileName()};
  if (file_.modified()) parts << tr("changed");
  parts << (document_.stage().empty() ? tr("editing all stages")
                                      : tr("edits override stage “%1” alone").arg(heading(document_.stage())));
  subtitle_->setText(parts.join(" · "));
}

void DesignWorkspace::settle() {
  yaml_->flush();
  if (auto* line = qobject_cast<QLineEdit*>(focusWidget())) Q_EMIT line->editingFinished();
}

void DesignWorkspace::applyToRun() {
  settle();
  try {
    if (!document_.syntaxErrors().empty()) throw ScenarioError(document_.syntaxErrors());
    const Recipe edited = awaitInBackground([whole = document_.whole()] { return Recipe::compile(whole); });
    const std::string reason = runs_.recipe()->whyNotLive(edited);
    if (reason.empty()) {
      runs_.applyEdit(edited);
      Q_EMIT appliedToRun();
      return;
    }
    auto* question = new QMessageBox(QMessageBox::NoIcon, tr("New run"), {}, QMessageBox::Cancel, this);
    question->setTextFormat(Qt::PlainText);
    question->setText(tr("The run cannot go on with this change: %1.").arg(QString::fromStdString(reason)));
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(
        question->addButton(tr("Start a New Run"), QMessageBox::AcceptRole), &QPushButton::clicked, this,
        [this] {
          runs_.stopAndWait();
          train_->trigger();
        },
        Qt::QueuedConnection);
    question->open();
  } catch (const std::exception& error) {
    showError(this, tr("The scenario has errors."), QString::fromUtf8(error.what()));
  }
}

// Menus belong to the whole window, so these actions would otherwise answer their keys in every workspace.
void DesignWorkspace::showEvent(QShowEvent* /*event*/) {
  for (QAction* action : editing_ + toolActions() + previewActions() + stageActions() + runActions())
    action->setVisible(true);
  apply_->setVisible(runs_.steerable());
}

void DesignWorkspace::hideEvent(QHideEvent* /*event*/) {
  for (QAction* action : editing_ + toolActions() + previewActions() + stageActions() + runActions())
    action->setVisible(false);
}

}  // namespace pilotage
