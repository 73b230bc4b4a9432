#include "widgets/world/world_view.h"

#include <QMouseEvent>

#include "widgets/look/theme.h"
#include "widgets/world/moment_painter.h"
#include "widgets/world/scenery_painter.h"

namespace pilotage {
namespace {

constexpr double kBodiesInFollowView = 36;

}  // namespace

WorldView::WorldView(QWidget* parent) : QWidget(parent) {
  setAttribute(Qt::WA_OpaquePaintEvent);
  setCursor(Qt::OpenHandCursor);
  setMinimumSize(240, 160);
}

void WorldView::present(std::vector<const Moment*> moments) {
  moments_ = std::move(moments);
  backdrops_.resize(moments_.size());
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
  const int columns = std::max(1, static_cast<int>(std::ceil(std::sqrt(moments_.size()))));
  const auto corner = [&](int column, int row) {
    return QPoint(width() * column / columns, height() * row / columns);
  };
  const int column = static_cast<int>(world) % columns;
  const int row = static_cast<int>(world) / columns;
  return {corner(column, row), corner(column + 1, row + 1) - QPoint(1, 1)};
}

Camera WorldView::camera(size_t world) const {
  const WorldState& state = moments_[world]->state;
  const double followReach = state.episode->stage->vehicle(0).reach * kBodiesInFollowView / 2;
  const Box shown =
      following_ ? Box::around(state.vehicles[0].pose.position, followReach) : state.episode->terrain->bounds();
  Camera view = Camera::fitting(shown, viewport(world), moments_.size() == 1 ? 8 : 3);
  view.scale *= zoom_;
  view.centre = view.centre + pan_;
  return view;
}

void WorldView::paintBackdrop(QPainter& painter, size_t world, const Camera& view) {
  Backdrop& backdrop = backdrops_[world];
  const auto& episode = moments_[world]->state.episode;
  const QRect area = viewport(world);
  const auto paintAll = [&](QPainter& target) {
    target.fillRect(area, theme().panel);
    paintScenery(target, view, *episode);
    if (world == 0) paintScaleBar(target, view);
  };
  if (following_) return paintAll(painter);
  if (backdrop.episode != episode || backdrop.camera != view || backdrop.dark != theme().dark ||
      backdrop.pixmap.devicePixelRatio() != devicePixelRatioF()) {
    backdrop = {episode, view, theme().dark, QPixmap(area.size() * devicePixelRatioF())};
    backdrop.pixmap.setDevicePixelRatio(devicePixelRatioF());
    QPainter own(&backdrop.pixmap);
    own.setRenderHint(QPainter::Antialiasing);
    own.translate(-area.topLeft());
    paintAll(own);
  }
  painter.drawPixmap(area.topLeft(), backdrop.pixmap);
}

void WorldView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  if (moments_.empty()) painter.fillRect(rect(), theme().panel);
  for (size_t world = 0; world < moments_.size(); ++world) {
    const Camera view = camera(world);
    painter.setClipRect(viewport(world));
    paintBackdrop(painter, world, view);
    paintMoment(painter, view, *moments_[world]);
    paintOutcome(painter, view.viewport, moments_[world]->state);
  }
  ++framesPainted_;
}

void WorldView::zoomAt(QPointF pixel, double factor) {
  for (size_t world = 0; world < moments_.size(); ++world) {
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
  if (moments_.empty()) return;
  const Camera view = camera(0);
  pan_ = pan_ + view.unmap(std::exchange(lastDrag_, event->position())) - view.unmap(event->position());
  update();
}

void WorldView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  fit();
}

}  // namespace pilotage
