#include "widgets/world/world_view.h"

#include <QMouseEvent>

#include "widgets/look/theme.h"
#include "widgets/world/frame_painter.h"
#include "widgets/world/framing.h"
#include "widgets/world/scenery_painter.h"

namespace pilotage {
WorldView::WorldView(QWidget* parent) : QWidget(parent) {
  setAttribute(Qt::WA_OpaquePaintEvent);
  setCursor(Qt::OpenHandCursor);
  setMinimumSize(240, 160);
}

void WorldView::present(std::vector<const ViewFrame*> frames) {
  frames_ = std::move(frames);
  backdrops_.resize(frames_.size());
  update();
}

void WorldView::fit() {
  follow(false);
  zoom_ = 1;
  pan_ = {};
  update();
}

void WorldView::follow(bool following) {
  if (following == following_) return;
  following_ = following;
  zoom_ = 1;
  pan_ = {};
  Q_EMIT followingChanged(following);
  update();
}

QRect WorldView::viewport(size_t world) const {
  const int columns = std::max(1, static_cast<int>(std::ceil(std::sqrt(frames_.size()))));
  const int rows = std::max(1, (static_cast<int>(frames_.size()) + columns - 1) / columns);
  const auto corner = [&](int column, int row) {
    return QPoint(width() * column / columns, height() * row / rows);
  };
  const int column = static_cast<int>(world) % columns;
  const int row = static_cast<int>(world) / columns;
  return {corner(column, row), corner(column + 1, row + 1) - QPoint(1, 1)};
}

Camera WorldView::camera(size_t world) const {
  const WorldState& state = frames_[world]->state;
  Camera view = following_ ? followingCamera(state, viewport(world))
                           : Camera::fitting(state.episode->terrain->bounds(), viewport(world),
                                             frames_.size() == 1 ? margin_ : 3);
  view.scale *= zoom_;
  view.centre = view.centre + pan_;
  // On whole pixels, a backdrop can be shifted instead of painted again.
  if (following_)
    view.centre =
        Vec2{std::round(view.centre.x * view.scale), std::round(view.centre.y * view.scale)} * (1 / view.scale);
  return view;
}

void WorldView::paintBackdrop(QPainter& painter, size_t world, const Camera& view) {
  Backdrop& backdrop = backdrops_[world];
  const auto& episode = frames_[world]->state.episode;
  const auto shift = [&] { return view.map(backdrop.camera.centre) - backdrop.camera.viewport.center(); };
  const bool covers = following_ ? backdrop.camera.scale == view.scale &&
                                       backdrop.camera.viewport.translated(shift()).contains(view.viewport)
                                 : backdrop.camera == view;
  if (!covers || backdrop.episode != episode || backdrop.dark != theme().dark ||
      backdrop.pixmap.devicePixelRatio() != devicePixelRatioF()) {
    const int across = following_ ? viewport(world).width() / 2 : 0;
    const QRect area = viewport(world).adjusted(-across, -across / 2, across, across / 2);
    backdrop = {episode, {area, view.centre, view.scale}, theme().dark, QPixmap(area.size() * devicePixelRatioF())};
    backdrop.pixmap.setDevicePixelRatio(devicePixelRatioF());
    backdrop.pixmap.fill(theme().panel);
    QPainter own(&backdrop.pixmap);
    own.setRenderHint(QPainter::Antialiasing);
    own.translate(-area.topLeft());
    paintScenery(own, backdrop.camera, *episode);
  }
  painter.drawPixmap((backdrop.camera.viewport.topLeft() + shift()).toPoint(), backdrop.pixmap);
}

void WorldView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  if (frames_.empty() || !viewport(frames_.size() - 1).contains(rect().bottomRight()))
    painter.fillRect(rect(), theme().panel);
  for (size_t world = 0; world < frames_.size(); ++world) {
    const Camera view = camera(world);
    painter.setClipRect(viewport(world));
    paintBackdrop(painter, world, view);
    paintFrame(painter, view, *frames_[world], layer_);
    if (world == 0 && !thumbnail_) paintScaleBar(painter, view);

    paintOutcome(painter, view.viewport, frames_[world]->state);
  }
  painter.setClipping(false);
  if (!frames_.empty()) paintOverlay(painter, camera(0));
  ++framesPainted_;
}

void WorldView::zoomAt(QPointF pixel, double factor) {
  if (frames_.empty()) zoom_ *= factor;
  for (size_t world = 0; world < frames_.size(); ++world) {
    if (!viewport(world).contains(pixel.toPoint())) continue;
    const Vec2 anchor = camera(world).unmap(pixel);
    zoom_ = std::clamp(zoom_ * factor, 0.05, 500.0);
    if (!following_) pan_ = pan_ + anchor - camera(world).unmap(pixel);
  }
  update();
}

void WorldView::wheelEvent(QWheelEvent* event) {
  zoomAt(event->position(), std::pow(1.0015, event->angleDelta().y()));
}

void WorldView::mousePressEvent(QMouseEvent* event) {
  lastDrag_ = event->position();
}

void WorldView::mouseMoveEvent(QMouseEvent* event) {
  if (frames_.empty()) return;
  const Camera view = camera(0);
  pan_ = pan_ + view.unmap(std::exchange(lastDrag_, event->position())) - view.unmap(event->position());
  update();
}

void WorldView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  fit();
}

}  // namespace pilotage
