#include "widgets/compare/figure_view.h"

#include <QMouseEvent>

namespace pilotage {

FigureView::FigureView(QWidget* parent) : QWidget(parent) {
  setMouseTracking(true);
  setMinimumHeight(260);
}

void FigureView::present(Figure figure, const QString& notice) {
  figure_ = std::move(figure);
  notice_ = notice;
  update();
}

void FigureView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(theme().border);
  painter.setBrush(theme().panel);
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10);
  if (!figure_.bands.empty()) return figure_.paint(painter, rect(), theme(), hoverX_);
  painter.setPen(theme().muted);
  painter.drawText(rect().adjusted(60, 0, -60, 0), Qt::AlignCenter | Qt::TextWordWrap, notice_);
}

void FigureView::mouseMoveEvent(QMouseEvent* event) {
  hoverX_ = event->position().x();
  update();
}

void FigureView::leaveEvent(QEvent* /*event*/) {
  hoverX_.reset();
  update();
}

}  // namespace pilotage
