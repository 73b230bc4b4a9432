#include "widgets/help/manual.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QFile>
#include <QFontDatabase>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

#include "widgets/look/controls.h"
#include "widgets/look/theme.h"

namespace pilotage {
namespace {

constexpr int kWidestPicture = 760;

QString manualText(const QString& page) {
  QFile file(":/manual/" + page);
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QString anchorOf(const QString& heading) {
  return heading.toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-');
}

void styleTables(QTextDocument& document) {
  for (QTextFrame* frame : document.rootFrame()->childFrames()) {
    auto* table = qobject_cast<QTextTable*>(frame);
    if (table == nullptr) continue;
    QTextTableFormat format = table->format();
    format.setBorderCollapse(true);
    format.setBorder(0);
    format.setCellSpacing(0);
    format.setCellPadding(6);
    format.setTopMargin(8);
    format.setBottomMargin(8);
    table->setFormat(format);
    QTextTableCellFormat ruled;
    ruled.setBottomBorder(1);
    ruled.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    ruled.setBottomBorderBrush(theme().border);
    for (int cell = 0; cell < table->rows() * table->columns(); ++cell)
      table->cellAt(cell / table->columns(), cell % table->columns()).setFormat(ruled);
  }
}

void styleFragment(QTextDocument& document, const QTextFragment& fragment, const QUrl& base) {
  QTextCharFormat format = fragment.charFormat();
  if (format.fontFixedPitch() ||
      format.fontFamilies().toStringList().contains(QFontDatabase::systemFont(QFontDatabase::FixedFont).family()))
    format.setProperty(QTextFormat::FontPixelSize, 12);
  if (format.isImageFormat()) {
    const QString name = format.toImageFormat().name();
    const QImage picture(":/manual" + base.resolved(name).path());
    const int width = std::min(picture.width(), kWidestPicture);
    document.addResource(QTextDocument::ImageResource, name,
                         picture.scaledToWidth(2 * width, Qt::SmoothTransformation));
    format.setProperty(QTextFormat::ImageWidth, static_cast<double>(width));
  }
  QTextCursor cursor(&document);
  cursor.setPosition(fragment.position());
  cursor.setPosition(fragment.position() + fragment.length(), QTextCursor::KeepAnchor);
  if (format != fragment.charFormat()) cursor.setCharFormat(format);
}

}  // namespace

Manual::Manual(QWidget* owner) : QWidget(owner, Qt::Window) {
  setWindowTitle(tr("Pilotage Manual"));
  resizeWithinScreen(*this, {1080, 720});
  const auto list = [this](const QString& title, const QString& page) {
    (new QListWidgetItem(title, pages_))->setData(Qt::UserRole, page);
  };
  list(tr("Pilotage"), "README.md");
  // The README's tables are the contents.
  for (const auto& row : QRegularExpression(R"(\n\| \[([^\]]+)\]\(([^)]+)\))").globalMatch(manualText("README.md")))
    list(row.captured(1), row.captured(2));
  pages_->setObjectName("wrapped");
  pages_->setFixedWidth(220);
  text_->setFrameShape(QFrame::NoFrame);
  text_->setOpenLinks(false);
  text_->document()->setDocumentMargin(24);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(1);
  layout->addWidget(pages_);
  layout->addWidget(text_);
  connect(pages_, &QListWidget::currentItemChanged, this, [this](QListWidgetItem* row) {
    if (row != nullptr) display(row->data(Qt::UserRole).toString(), {});
  });
  connect(text_, &QTextBrowser::anchorClicked, this, &Manual::follow);
}

void Manual::open(QWidget* owner, const QString& page) {
  auto* manual = owner->findChild<Manual*>();
  if (manual == nullptr) manual = new Manual(owner);
  manual->show();
  manual->display(page, {});
  manual->activateWindow();
}

void Manual::follow(const QUrl& link) {
  if (link.isRelative()) return display(base_.resolved(link).path().mid(1), link.fragment());
  QDesktopServices::openUrl(link);
}

void Manual::display(const QString& page, const QString& section) {
  base_ = QUrl("/" + page);
  const QSignalBlocker quiet(pages_);
  pages_->setCurrentIndex(
      pages_->model()->match(pages_->model()->index(0, 0), Qt::UserRole, page, 1, Qt::MatchExactly).value(0));
  text_->setMarkdown(page.endsWith(".md") ? manualText(page) : "````\n" + manualText(page) + "````");
  typeset(section);
}

void Manual::typeset(const QString& section) {
  QTextDocument& document = *text_->document();
  QTextCursor whole(&document);
  whole.beginEditBlock();  // so that it is laid out once
  styleTables(document);
  QTextBlock wanted;
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    QList<QTextFragment> fragments;
    for (auto part = block.begin(); !part.atEnd(); ++part) fragments.prepend(part.fragment());
    for (const QTextFragment& fragment : fragments) styleFragment(document, fragment, base_);
    QTextBlockFormat format = block.blockFormat();
    if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
      format.setBackground(theme().window);
    } else if (QTextCursor(block).currentTable() == nullptr) {
      format.setTopMargin(8);
      format.setBottomMargin(8);
    }
    if (format.headingLevel() > 1) format.setTopMargin(22);
    if (format.headingLevel() > 0 && anchorOf(block.text()) == section) wanted = block;
    QTextCursor(block).setBlockFormat(format);
  }
  whole.endEditBlock();
  text_->verticalScrollBar()->setValue(
      wanted.isValid() ? static_cast<int>(document.documentLayout()->blockBoundingRect(wanted).top()) : 0);
}

}  // namespace pilotage
