#include "widgets/look/controls.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QMessageBox>
#include <QScreen>
#include <QStyle>

namespace pilotage {

QLabel* makeLabel(const QString& text, const char* style) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setObjectName(style);
  return label;
}

QLayout* stackedLabels(QLabel* title, QLabel* second) {
  auto* column = new QVBoxLayout;
  column->setSpacing(1);
  for (QLabel* label : {title, second}) {
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    column->addWidget(label);
  }
  return column;
}

QAction* makeAction(QObject* parent, const QString& text, const QIcon& icon, const QKeySequence& shortcut,
                    const QString& tip) {
  auto* action = new QAction(icon, text, parent);
  action->setShortcut(shortcut);
  action->setToolTip(shortcut.isEmpty() ? tip
                                        : QString("%1 (%2)").arg(tip, shortcut.toString(QKeySequence::NativeText)));
  action->setIconVisibleInMenu(false);
  return action;
}

QToolButton* makeButton(QAction* action, Qt::ToolButtonStyle layout, const char* style) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setToolButtonStyle(layout);
  button->setIconSize({17, 17});
  button->setObjectName(style);
  return button;
}

QFrame* makePanel(std::initializer_list<QWidget*> widgets) {
  auto* panel = new QFrame;
  panel->setObjectName("panel");
  auto* layout = new QVBoxLayout(panel);
  layout->setContentsMargins(5, 5, 5, 5);
  layout->setSpacing(0);
  for (QWidget* widget : widgets) layout->addWidget(widget, widget == *widgets.begin() ? 1 : 0);
  return panel;
}

void restyle(QWidget* widget, const char* style) {
  if (widget->objectName() == style) return;
  widget->setObjectName(style);
  widget->style()->polish(widget);
}

void askForText(QWidget* parent, const QString& question, const QString& text,
                const std::function<void(const QString&)>& answered) {
  auto* dialog = new QInputDialog(parent);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Pilotage");
  dialog->setLabelText(question);
  dialog->setTextValue(text);
  QObject::connect(dialog, &QInputDialog::textValueSelected, parent,
                   [answered](const QString& typed) { answered(typed.trimmed()); });
  dialog->open();
}

void showError(QWidget* parent, const QString& heading, const QString& message) {
  constexpr int kLongest = 1500;
  auto* box = new QMessageBox(QMessageBox::NoIcon, "Pilotage", {}, QMessageBox::Ok, parent);
  box->setTextFormat(Qt::PlainText);
  box->setText(heading + "\n\n" + message.left(kLongest));
  if (message.size() > kLongest) box->setDetailedText(message);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
}

void resizeWithinScreen(QWidget& window, QSize wanted) {
  const QSize roomForFrame(8, 48);  // the window manager has not yet said how much it takes
  window.resize(wanted.boundedTo(window.screen()->availableSize() - roomForFrame));
}

}  // namespace pilotage
