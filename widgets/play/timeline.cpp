#include "widgets/play/timeline.h"

#include <QPainter>

#include "parts/features/convoy.h"
#include "widgets/charts/curve.h"
#include "widgets/look/text.h"
#include "widgets/look/theme.h"

namespace pilotage {
namespace {

int roadblocksCleared(const WorldState& state) {
  return Convoy::of(*state.episode->stage) != nullptr ? Convoy::stateIn(state.features).blocksCleared : 0;
}

constexpr int kLabelsWidth = 132;
constexpr size_t kMostTerms = 7;

double teamTotal(const WorldState& state, size_t term) {
  double sum = 0;
  const std::vector<int>& learners = state.episode->stage->learners;
  for (const int agent : learners) sum += state.vehicles[agent].earned[term] / static_cast<double>(learners.size());
  return sum;
}

}  // namespace

Timeline::Timeline(Player& player, QWidget* parent) : QWidget(parent), player_(player) {
  setFixedHeight(112);
  setCursor(Qt::SizeHorCursor);
  setAttribute(Qt::WA_OpaquePaintEvent);
  connect(&player_, &Player::moved, this, qOverload<>(&QWidget::update));
  connect(&player_, &Player::changed, this, [this] { pictureLength_ = -1; });
}

QRectF Timeline::track() const {
  return QRectF(rect()).adjusted(kLabelsWidth, 16, -10, -4);
}

/// Each term has a lane of its own, scaled to its own largest payment.
void Timeline::paintTerms(QPainter& painter) const {
  const Recording& recording = player_.lead();
  const size_t terms = std::min(kMostTerms, player_.participants()[0].stage->task.termNames.size());
  for (size_t term = 0; term < terms; ++term) {
    const double height = track().height() / static_cast<double>(terms);
    const double middle = track().top() + height * (static_cast<double>(term) + 0.5);
    std::vector<QPointF> payments;
    double largest = 1e-12;
    for (int step = 1; step <= recording.length(); ++step) {
      payments.emplace_back(
          step, teamTotal(recording.frame(step).state, term) - teamTotal(recording.frame(step - 1).state, term));
      largest = std::max(largest, std::abs(payments.back().y()));
    }
    QPolygonF line;
    for (const QPointF payment : thinToColumns(payments, 0, std::max(1, player_.length()), width() / 2)) {
      line.append({pixelOf(payment.x()), middle - payment.y() / largest * height * 0.45});
    }
    painter.fillRect(QRectF(track().left(), std::round(middle), track().width(), 1), theme().border);
    painter.setPen(QPen(theme().seriesColour(term), 1));
    painter.drawPolyline(line);
  }
}

void Timeline::paintEvents(QPainter& painter) const {
  const Recording& recording = player_.lead();
  const auto mark = [&](int step, const QColor& colour) {
    const QPointF tip(pixelOf(step), track().top() - 2);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, tip + QPointF(-5, -9), tip + QPointF(5, -9)}));
  };
  for (int step = 0; step <= recording.length(); ++step) {
    const WorldState& state = recording.frame(step).state;
    if (recording.frame(step).changed) mark(step, theme().series[3]);
    if (roadblocksCleared(state) > roadblocksCleared(recording.frame(step - 1).state)) mark(step, theme().muted);
    for (const VehicleState& vehicle : state.vehicles) {
      if (vehicle.status == Status::Absent || (vehicle.running() && vehicle.signals[kContact] == 0)) continue;
      mark(step, !vehicle.running() && state.episode->stage->task.outcomes[vehicle.outcome].success ? theme().good
                                                                                                    : theme().bad);
    }
  }
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (player_.participants().empty()) return painter.fillRect(rect(), theme().panel);
  if (pictureLength_ != player_.length() || picture_.size() != size() * devicePixelRatioF() ||
      pictureIsDark_ != theme().dark) {
    pictureLength_ = player_.length();
    pictureIsDark_ = theme().dark;
    picture_ = QPixmap(size() * devicePixelRatioF());
    picture_.setDevicePixelRatio(devicePixelRatioF());
    picture_.fill(theme().panel);
    QPainter own(&picture_);
    own.setRenderHint(QPainter::Antialiasing);
    own.fillRect(track(), withAlpha(theme().faint, 0.1));
    paintTerms(own);
    paintEvents(own);
  }
  painter.drawPixmap(0, 0, picture_);
  const std::vector<std::string>& names = player_.participants()[0].stage->task.termNames;
  const size_t terms = std::min(kMostTerms, names.size());
  painter.setFont(uiFont(11));
  painter.setPen(theme().muted);
  painter.drawText(QPointF(8, 11), tr("Reward so far"));
  for (size_t term = 0; term < terms; ++term) {
    const double height = track().height() / static_cast<double>(terms);
    const QRectF lane(8, track().top() + height * static_cast<double>(term), kLabelsWidth - 16, height);
    painter.setPen(theme().seriesColour(term));
    painter.drawText(lane, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(heading(names[term]), Qt::ElideRight, 72));
    painter.setPen(theme().text);
    painter.drawText(
        lane, Qt::AlignVCenter | Qt::AlignRight,
        shortNumber(
            std::round(teamTotal(player_.lead().frame(static_cast<int>(player_.time())).state, term) * 100) / 100));
  }
  painter.fillRect(QRectF(pixelOf(player_.time()) - 1, 2, 2, height() - 4), theme().accent);
}

void Timeline::mousePressEvent(QMouseEvent* event) {
  mouseMoveEvent(event);
}

void Timeline::mouseMoveEvent(QMouseEvent* event) {
  player_.seek(std::round((event->position().x() - track().left()) / track().width() * player_.length()));
}

}  // namespace pilotage
