#include "widgets/train/stage_strip.h"

#include <QPainter>

#include "widgets/look/theme.h"

namespace pilotage {

StageCard::StageCard(int number) : number_(number) {
  setCheckable(true);
  setCursor(Qt::PointingHandCursor);
  setMinimumWidth(168);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void StageCard::setReport(const StageReport& report) {
  if (report == report_) return;
  report_ = report;
  setAccessibleName(report.title);
  setToolTip(tr("%1. Click to watch this stage.").arg(report.waiting));
  update();
}

void StageCard::paintBar(QPainter& painter, const QRectF& bar, const QColor& colour) const {
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme().border);
  painter.drawRoundedRect(bar, 2.5, 2.5);
  painter.setBrush(colour);
  painter.drawRoundedRect(QRectF(bar.topLeft(), QSizeF(bar.width() * report_.fill, bar.height())), 2.5, 2.5);
  if (!report_.threshold) return;
  painter.fillRect(
      QRectF(std::round(bar.left() + bar.width() * *report_.threshold) - 1, bar.top() - 3, 2, bar.height() + 6),
      theme().text);
}

void StageCard::paintEvent(QPaintEvent* /*event*/) {
  using Standing = StageReport::Standing;
  const bool current = report_.standing == Standing::Current;
  const bool passed = report_.standing == Standing::Passed;
  const QColor colour = passed ? theme().good : current ? theme().accent : theme().faint;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(current || hasFocus() ? theme().accent : theme().border, 1));
  painter.setBrush(isChecked() ? theme().tint : theme().panel);
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 10, 10);

  const auto write = [&](const QRectF& line, const QString& text, const QFont& font, const QColor& ink,
                         Qt::Alignment side) {
    painter.setFont(font);
    painter.setPen(ink);
    painter.drawText(line, side | Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(line.width())));
  };
  const double inner = width() - 24;
  const QRectF badge(12, 11, 18, 18);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawEllipse(badge);
  write(badge, QString::number(number_), uiFont(11, QFont::DemiBold), theme().panel, Qt::AlignHCenter);
  write({36, 11, inner - 24, 18}, report_.title, uiFont(13, QFont::DemiBold), theme().text, Qt::AlignLeft);
  const double targetWidth = QFontMetricsF(uiFont(11)).horizontalAdvance(report_.target);
  write({12, 35, inner - targetWidth - 4, 16}, report_.measure, uiFont(12),
        current || passed ? theme().text : theme().muted, Qt::AlignLeft);
  write({12, 35, inner, 16}, report_.target, uiFont(11), theme().muted, Qt::AlignRight);
  paintBar(painter, {12, 56, inner, 5}, colour);
  write({12, 67, inner, 16}, report_.waiting, uiFont(11), theme().muted, Qt::AlignLeft);
}

StageStrip::StageStrip(QWidget* parent) : QScrollArea(parent) {
  auto* content = new QWidget;
  content->setLayout(row_);
  row_->setContentsMargins({});
  row_->setSpacing(8);
  setWidget(content);
  setWidgetResizable(true);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFixedHeight(94);
}

void StageStrip::setScenario(const Scenario& scenario) {
  qDeleteAll(std::exchange(cards_, {}));
  for (size_t stage = 0; stage < scenario.stages.size(); ++stage) {
    auto* card = cards_.emplace_back(new StageCard(static_cast<int>(stage) + 1));
    row_->addWidget(card);
    connect(card, &StageCard::clicked, this, [card, this] {
      for (StageCard* other : cards_) other->setChecked(other == card && card->isChecked());
      Q_EMIT watchedChanged();
    });
  }
  setStatus(scenario, nullptr);
}

void StageStrip::setStatus(const Scenario& scenario, const RunStatus* status) {
  for (int stage = 0; stage < std::ssize(cards_); ++stage) {
    const StageReport report = StageReport::of(scenario, stage, status);
    const bool entered =
        report.standing == StageReport::Standing::Current && report.standing != cards_[stage]->report().standing;
    if (entered) ensureWidgetVisible(cards_[stage]);
    cards_[stage]->setReport(report);
  }
}

std::optional<int> StageStrip::watched() const {
  const auto found = std::ranges::find_if(cards_, &StageCard::isChecked);
  return found == cards_.end() ? std::nullopt : std::optional(static_cast<int>(found - cards_.begin()));
}

}  // namespace pilotage
