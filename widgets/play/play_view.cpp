#include "widgets/play/play_view.h"

#include "widgets/look/theme.h"
#include "widgets/world/vehicle_painter.h"

namespace pilotage {
namespace {

constexpr double kGripPixels = 6;

QColor ghostColour(size_t index) {
  return theme().seriesColour(index + 1);
}

/// In pixels.
int captionSize(const QWidget& view) {
  return std::max(24, view.height() / 22);
}

}  // namespace

PlayView::PlayView(Player& player, QWidget* parent) : WorldView(parent), player_(player) {
  setFocusPolicy(Qt::StrongFocus);
  connect(&player_, &Player::moved, this, &PlayView::showTime);
  connect(&player_, &Player::opened, this, [this] { grip_.reset(); });
}

void PlayView::setSideBySide(bool apart) {
  apart_ = apart;
  showTime();
}

void PlayView::showTracks(std::shared_ptr<const Evaluation> evaluation) {
  tracks_ = std::move(evaluation);
  tracksPicture_ = {};
  update();
}

void PlayView::showTime() {
  frames_.clear();
  for (const Player::Participant& participant : player_.participants())
    frames_.push_back(ViewFrame::of(*participant.recording, player_.time()));
  std::vector<const ViewFrame*> shown;
  for (size_t i = 0; i < (apart_ ? frames_.size() : std::min<size_t>(1, frames_.size())); ++i)
    shown.push_back(&frames_[i]);
  present(std::move(shown));
}

void PlayView::paintGhosts(QPainter& painter, const Camera& view) const {
  painter.setFont(uiFont(12, QFont::DemiBold));
  const QPointF belowCaption = caption_.isEmpty() ? QPointF() : QPointF(16, 24 + 1.3 * captionSize(*this));
  for (size_t i = 0; i < frames_.size() && frames_.size() > 1; ++i) {
    const QPointF place =
        belowCaption + (apart_ ? camera(i).viewport.topLeft() + QPointF(14, 22)
                               : view.viewport.topLeft() + QPointF(20, 30 + 18 * static_cast<double>(i)));
    painter.setPen(i == 0 || apart_ ? theme().text : ghostColour(i));
    painter.drawText(place, player_.participants()[i].label);
    const WorldState& state = frames_[i].state;
    for (int agent = 0; i > 0 && !apart_ && agent < std::ssize(state.vehicles); ++agent) {
      painter.setPen(QPen(ghostColour(i), 1));
      painter.drawPolyline(view.map(frames_[i].trails[agent]));
      painter.setOpacity(state.vehicles[agent].running() ? 0.75 : 0.4);
      paintVehicle(painter, view, state.episode->stage->vehicle(agent), state.vehicles[agent].pose, ghostColour(i));
      painter.setOpacity(1);
    }
  }
}

void PlayView::paintTracks(QPainter& painter, const Camera& view) {
  if (tracksPicture_.isNull() || tracksCamera_ != view) {
    tracksCamera_ = view;
    tracksPicture_ = QPixmap(size() * devicePixelRatioF());
    tracksPicture_.setDevicePixelRatio(devicePixelRatioF());
    tracksPicture_.fill(Qt::transparent);
    QPainter own(&tracksPicture_);
    own.setRenderHint(QPainter::Antialiasing);
    for (const bool failures : {false, true}) {
      own.setPen(QPen(failures ? withAlpha(theme().bad, 0.3) : withAlpha(theme().accent, 0.07), 1));
      for (size_t i = 0; i < tracks_->results.size(); ++i) {
        if (tracks_->results[i].outcome().success != failures) own.drawPolyline(view.map(tracks_->tracks[i]));
      }
    }
    // Glows add up where many failures end.
    for (size_t i = 0; i < tracks_->results.size(); ++i) {
      if (tracks_->results[i].outcome().success) continue;
      QRadialGradient glow(view.map(tracks_->tracks[i].back()), 16);
      glow.setStops({{0, withAlpha(theme().bad, 0.6)}, {1, withAlpha(theme().bad, 0)}});
      own.fillRect(QRectF(glow.center() - QPointF(16, 16), QSizeF(32, 32)), glow);
    }
  }
  painter.drawPixmap(0, 0, tracksPicture_);
}

void PlayView::paintOverlay(QPainter& painter, const Camera& view) {
  if (tracks_) paintTracks(painter, view);
  paintGhosts(painter, view);
  painter.setFont(uiFont(captionSize(*this), QFont::DemiBold));
  painter.setPen(theme().text);
  painter.drawText(view.viewport.adjusted(36, 24, -36, 0), Qt::AlignLeft | Qt::AlignTop, caption_);
}

void PlayView::mousePressEvent(QMouseEvent* event) {
  WorldView::mousePressEvent(event);
  if (frames_.empty() || event->button() != Qt::LeftButton || !camera(0).viewport.contains(event->position()))
    return;
  gripped_ = camera(0).unmap(event->position());
  grip_ = DragHandle::at(frames_[0].state, gripped_, kGripPixels / camera(0).scale);
  if (grip_ && grip_->kind == DragHandle::Kind::Vehicle) follow(false);
}

void PlayView::mouseMoveEvent(QMouseEvent* event) {
  if (!grip_) return WorldView::mouseMoveEvent(event);
  const Vec2 point = camera(0).unmap(event->position());
  const bool vehicle = grip_->kind == DragHandle::Kind::Vehicle;
  const Vec2 shift = point - std::exchange(gripped_, point);
  // A vehicle goes on moving while it is held, so it is put at the pointer and not shifted by it.
  player_.interfere(
      [&](WorldState& state) {
        grip_->move(state, vehicle ? point - state.vehicles[grip_->index].pose.position : shift);
      },
      vehicle);
}

void PlayView::mouseReleaseEvent(QMouseEvent* /*event*/) {
  grip_.reset();
}

void PlayView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (frames_.empty() || !camera(0).viewport.contains(event->position())) return;
  const Shape obstacle =
      Shape::circle(camera(0).unmap(event->position()), 1.5 * frames_[0].state.episode->stage->vehicle(0).reach);
  player_.interfere([&](WorldState& state) { dropObstacle(state, obstacle); });
}

void PlayView::keyPressEvent(QKeyEvent* event) {
  event->setAccepted(player_.manual() && player_.keyboard().take(*event));
}

void PlayView::keyReleaseEvent(QKeyEvent* event) {
  keyPressEvent(event);
}

}  // namespace pilotage
