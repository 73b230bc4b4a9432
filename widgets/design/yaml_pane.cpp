#include "widgets/design/yaml_pane.h"

#include <QRegularExpression>
#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <QTextBlock>

#include "widgets/look/theme.h"

namespace pilotage {
namespace {

constexpr int kParseDelayMilliseconds = 60;

class Highlighter : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

 private:
  void highlightBlock(const QString& line) override {
    static const QRegularExpression pattern(R"(((?:^|\s)#.*)|([\w.]+)(?=:(?:\s|$)))");
    for (const QRegularExpressionMatch& match : pattern.globalMatch(line.left(1000))) {
      setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                match.hasCaptured(1) ? theme().muted : theme().accent);
    }
  }
};

}  // namespace

YamlPane::YamlPane(ScenarioDocument& document, QWidget* parent) : QPlainTextEdit(parent), document_(document) {
  setObjectName("yaml");
  setLineWrapMode(NoWrap);
  setUndoRedoEnabled(false);
  new Highlighter(QPlainTextEdit::document());
  pause_.setSingleShot(true);
  connect(&pause_, &QTimer::timeout, this, [this] { document_.type(typed().toStdString()); });
  connect(this, &QPlainTextEdit::textChanged, this, [this] {
    // While it is hidden, its text is not kept up with the document's.
    if (isVisible()) pause_.start(kParseDelayMilliseconds);
  });
  connect(&document_, &ScenarioDocument::changed, this, &YamlPane::follow);
}

QString YamlPane::typed() const {
  return QPlainTextEdit::document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void YamlPane::flush() {
  if (!pause_.isActive()) return;
  pause_.stop();
  document_.type(typed().toStdString());
}

void YamlPane::follow() {
  if (!isVisible()) return;
  if (const QString text = QString::fromStdString(document_.text()); text != typed()) {
    const int position = textCursor().position();
    const int scroll = verticalScrollBar()->value();
    setPlainText(text);
    pause_.stop();
    QTextCursor cursor = textCursor();
    cursor.setPosition(std::min(position, static_cast<int>(text.size())));
    setTextCursor(cursor);
    verticalScrollBar()->setValue(scroll);
  }
  QList<QTextEdit::ExtraSelection> marks;
  for (const Problem& problem : document_.syntaxErrors()) {
    QTextEdit::ExtraSelection& mark = marks.emplace_back();
    mark.cursor =
        QTextCursor(QPlainTextEdit::document()->findBlockByNumber(std::min(problem.line, blockCount()) - 1));
    mark.format.setBackground(withAlpha(theme().bad, 0.18));
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
  }
  setExtraSelections(marks);
}

void YamlPane::showLine(int line) {
  setTextCursor(QTextCursor(QPlainTextEdit::document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
  setFocus();
}

bool YamlPane::event(QEvent* event) {
  if (event->type() == QEvent::FocusOut || event->type() == QEvent::Hide) flush();
  const bool handled = QPlainTextEdit::event(event);
  if (event->type() == QEvent::Show) follow();
  if (auto* highlighter = findChild<QSyntaxHighlighter*>();
      highlighter != nullptr && event->type() == QEvent::PaletteChange)
    highlighter->rehighlight();
  return handled;
}

void YamlPane::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Undo) || event->matches(QKeySequence::Redo)) {
    flush();
    event == QKeySequence::Undo ? document_.history().undo() : document_.history().redo();
  } else if (event->key() == Qt::Key_Tab) {
    insertPlainText("  ");
  } else {
    QPlainTextEdit::keyPressEvent(event);
  }
}

}  // namespace pilotage
