#include "widgets/look/notice_bar.h"

#include <QHBoxLayout>
#include <QTextDocument>

#include "widgets/look/controls.h"

namespace pilotage {

NoticeBar::NoticeBar(QWidget* parent) : QFrame(parent), text_(makeLabel({})) {
  setObjectName("notice");
  text_->setWordWrap(true);
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  QAction* close = makeAction(this, tr("Close"), {}, {}, tr("Put this away"));
  connect(close, &QAction::triggered, this, &QWidget::hide);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(12, 5, 5, 5);
  layout->addWidget(text_, 1);
  layout->addWidget(makeButton(close, Qt::ToolButtonTextOnly, "quiet"), 0, Qt::AlignTop);
  hide();
}

void NoticeBar::setNotices(const QStringList& notices) {
  constexpr qsizetype kMostShown = 4;
  if (std::exchange(notices_, notices) == notices) return;
  QStringList shown = notices.first(std::min(notices.size(), kMostShown));
  if (notices.size() > kMostShown) shown << tr("Point here for %1 more.").arg(notices.size() - kMostShown);
  text_->setText(shown.join('\n'));
  setToolTip(notices.size() > kMostShown ? Qt::convertFromPlainText(notices.join('\n')) : QString());
  setVisible(!notices.isEmpty());
}

}  // namespace pilotage
