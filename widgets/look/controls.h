#pragma once

#include <QAction>
#include <QLabel>
#include <QToolButton>

namespace pilotage {

/// A label that never reads its text as markup. `style` is an object name from theme.qss.
QLabel* makeLabel(const QString& text, const char* style = "");

/// A title over a second line. Neither asks for width, so long names cannot widen the window.
QLayout* stackedLabels(QLabel* title, QLabel* second);

/// An action whose tooltip names its shortcut.
QAction* makeAction(QObject* parent, const QString& text, const QIcon& icon, const QKeySequence& shortcut,
                    const QString& tip);

QToolButton* makeButton(QAction* action, Qt::ToolButtonStyle layout = Qt::ToolButtonIconOnly,
                        const char* style = "");

/// A framed column, in which the first widget takes the spare room.
QFrame* makePanel(std::initializer_list<QWidget*> widgets);

/// Gives a widget another object name from theme.qss.
void restyle(QWidget* widget, const char* style);

/// Asks for one line, and does not block. `answered` gets it trimmed, unless the user cancels.
void askForText(QWidget* parent, const QString& question, const QString& text,
                const std::function<void(const QString&)>& answered);

/// Shows the message as plain text, and does not block.
void showError(QWidget* parent, const QString& heading, const QString& message);

/// Gives a window this size, or as much of it as fits on its screen.
void resizeWithinScreen(QWidget& window, QSize wanted);

}  // namespace pilotage
