#include "widgets/canvas/canvas_panel.h"

#include <QBoxLayout>
#include <QFileDialog>

#include "widgets/look/controls.h"
#include "widgets/look/icons.h"

namespace pilotage {

CanvasPanel::CanvasPanel(ScenarioDocument& document, QWidget* parent)
    : QFrame(parent), canvas_(new Canvas(document)) {
  setObjectName("panel");
  for (const ToolType& type : toolTypes()) {
    QAction* action = tools_->addAction(makeAction(this, type.name, icon(type.icon), type.shortcut, type.name));
    action->setCheckable(true);
    connect(action, &QAction::triggered, this, [this, type] {
      canvas_->setTool(type);
      canvas_->setFocus();
    });
  }
  addPreviewActions();
  // Queued, since it is a tool that says so, and the tool is then replaced.
  connect(canvas_, &Canvas::toolFinished, tools_->actions()[0], &QAction::trigger, Qt::QueuedConnection);
  tools_->actions()[0]->trigger();

  auto* bar = new QWidget;
  bar->setObjectName("tools");
  auto* row = new QHBoxLayout(bar);
  row->setContentsMargins(2, 0, 2, 0);
  row->setSpacing(1);
  for (QAction* action : toolActions() + preview_) {
    if (action == preview_[0]) row->addStretch();
    if (action->icon().isNull()) continue;
    QToolButton* button = makeButton(action, Qt::ToolButtonIconOnly, "quiet");
    button->setIconSize({20, 20});
    button->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    button->setMinimumWidth(22);  // on a small screen
    button->setFocusPolicy(Qt::NoFocus);
    row->addWidget(button);
  }
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(5, 5, 5, 5);
  layout->setSpacing(4);
  layout->addWidget(bar);
  layout->addWidget(canvas_, 1);
}

void CanvasPanel::addPreviewActions() {
  const auto add = [this](const QString& text, const QIcon& picture, const QKeySequence& shortcut,
                          const QString& tip, auto act) {
    QAction* action = preview_.emplace_back(makeAction(this, text, picture, shortcut, tip));
    connect(action, &QAction::triggered, this, act);
    return action;
  };
  QAction* snap =
      add(tr("Snap to Grid"), icon("snap"), Qt::Key_N, tr("Snap to round values; hold Alt to pass over it"),
          [this](bool on) { canvas_->setSnapping(on); });
  snap->setCheckable(true);
  snap->setChecked(true);
  add(tr("Roll the Dice"), icon("dice"), Qt::Key_R, tr("Show another episode"), [this] { canvas_->rollDice(); });
  add(tr("Contact Sheet"), icon("sheet"), Qt::SHIFT | Qt::Key_R, tr("Show sixteen episodes"), [this](bool on) {
    canvas_->showSheet(on);
  })->setCheckable(true);
  add(tr("Fit Canvas"), icon("fit"), Qt::Key_0, tr("Show the whole world"), [this] { canvas_->fit(); });
  add(tr("Trace over an Image…"), {}, {}, tr("Lay a picture under the canvas"), [this] { chooseTracing(); });
}

void CanvasPanel::chooseTracing() {
  const QString file = QFileDialog::getOpenFileName(this, tr("Trace over an image"), {},
                                                    tr("Images (*.png *.jpg *.jpeg *.bmp *.pgm)"));
  if (file.isEmpty() || canvas_->shown() == nullptr) return;
  const auto world = canvas_->shown()->state.episode->terrain->bounds();
  const Node tracing = Node::map(
      {{"image", Node::scalar(file.toStdString())}, {"corner", tidy(world.low)}, {"width", tidy(world.size().x)}});
  canvas_->document().apply(tr("Trace over an image"), {{"world.tracing", tracing}});
  canvas_->document().select({"world.tracing"});
}

}  // namespace pilotage
