#include "widgets/gallery/flow_row.h"

namespace pilotage {

void FlowRow::resizeEvent(QResizeEvent* /*event*/) {
  QPoint next;
  int bottom = 0;
  for (QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
    child->adjustSize();
    if (next.x() > 0 && next.x() + child->width() > width()) next = {0, bottom + gap_};
    child->move(next);
    next.rx() += child->width() + gap_;
    bottom = std::max(bottom, next.y() + child->height());
  }
  setFixedHeight(bottom);
}

}  // namespace pilotage
