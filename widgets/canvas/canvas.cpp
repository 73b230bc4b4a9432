#include "widgets/canvas/canvas.h"

#include <QDir>

#include "config/edits.h"
#include "config/values.h"
#include "widgets/look/scales.h"
#include "widgets/look/text.h"
#include "widgets/look/theme.h"

namespace pilotage {
namespace {

constexpr double kHitPixels = 6;
constexpr uint32_t kSheetEpisodes = 16;
constexpr int kPreviewAttempts = 2;  // so that a part with no room does not hold up the window

void listEdits(const Node& changes, const Node* now, const std::string& path,
               std::vector<ScenarioDocument::Edit>& edits) {
  for (const auto& [key, value] : changes.entries()) {
    const Node* old = now != nullptr ? now->find(key) : nullptr;
    if (value.isMap()) {
      listEdits(value, old, joinPath(path, key), edits);
    } else if (old == nullptr || !(*old == value)) {
      edits.push_back({joinPath(path, key), value});
    }
  }
}

}  // namespace

Canvas::Canvas(ScenarioDocument& document, QWidget* parent)
    : WorldView(parent), document_(document), tool_(makeSelectTool(*this)) {
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  setMargin(22);
  connect(&document_, &ScenarioDocument::viewChanged, this, &Canvas::follow);
  connect(&document_, &ScenarioDocument::selectionChanged, this, qOverload<>(&QWidget::update));
}

void Canvas::setTool(const ToolType& type) {
  tool_ = type.make(*this);
  hint_ = type.hint;
  setCursor(type.shortcut == Qt::Key_V ? Qt::ArrowCursor : Qt::CrossCursor);
  sample();
}

void Canvas::showSheet(bool sheet) {
  sheet_ = sheet;
  sample();
}

void Canvas::rollDice() {
  roll_ += sheet_ ? kSheetEpisodes : 1;
  sample();
}

void Canvas::follow() {
  tool_->cancel();
  items_ = CanvasItem::allOf(document_.lastView().resolved, itemsById_);
  itemsById_.clear();
  for (const Item& item : items_) itemsById_.emplace(item->id(), item);
  sample();
}

void Canvas::sample() {
  const StageView& view = document_.lastView();
  std::vector<ViewFrame> drawn;
  const auto drawAll = [&](const std::function<WorldState(uint64_t)>& draw) {
    try {
      for (uint32_t i = sheet_ ? kSheetEpisodes : 1; i-- > 0;)
        drawn.insert(drawn.begin(), ViewFrame::startOf(draw(episodeSeed(EpisodeUse::Display, 0, roll_ + i))));
    } catch (const std::runtime_error&) {
      drawn.clear();  // the problems list says why
    }
  };
  if (view.stage) {
    if (!world_) world_.emplace();
    drawAll([&](uint64_t seed) {
      world_->reset(view.stage, seed, kPreviewAttempts);
      return world_->state();
    });
  }
  if (drawn.empty()) world_.reset();
  if (drawn.empty() && view.ground) {
    drawAll([&](uint64_t seed) {
      WorldState state{.episode = Episode::draw(view.ground, seed, kPreviewAttempts)};
      for (const Mover& mover : state.episode->movers) state.moverTravel.push_back(mover.phase);
      return state;
    });
  }
  if (drawn.empty()) return update();  // the last good picture stays
  frames_ = std::move(drawn);
  std::vector<const ViewFrame*> shown(frames_.size());
  std::ranges::transform(frames_, shown.begin(), [](const ViewFrame& frame) { return &frame; });
  present(std::move(shown));
}

void Canvas::showWorld(bool extendTrail) {
  ViewFrame& frame = frames_[0];
  if (!extendTrail) frame = ViewFrame::startOf(world_->state());
  if (extendTrail) frame.remember(frame.state);
  frame.state = world_->state();
  update();
}

std::vector<Canvas::Item> Canvas::selectedItems() const {
  std::vector<Item> selected;
  for (const std::string& id : document_.selection()) {
    for (const char* part : {"", ".start"}) {
      if (const auto found = itemsById_.find(id + part); found != itemsById_.end())
        selected.push_back(found->second);
    }
  }
  return selected;
}

double Canvas::snapStep() const {
  return frames_.empty() ? 1 : roundStep(5 / camera(0).scale);
}

void Canvas::commit(const QString& what, const std::vector<std::pair<Item, Node>>& changes) {
  std::vector<ScenarioDocument::Edit> edits;
  for (const auto& [item, change] : changes)
    listEdits(change, document_.view().resolved.findPath(item->path()), item->path(), edits);
  document_.apply(what, edits);
}

void Canvas::paintFigure(QPainter& painter, const Camera& camera, const CanvasItem::Figure& figure,
                         const QPen& pen) {
  if (figure.thickness * camera.scale > 4) {
    painter.setPen(QPen(withAlpha(pen.color(), 0.15), figure.thickness * camera.scale, Qt::SolidLine, Qt::RoundCap,
                        Qt::RoundJoin));
    painter.drawPolyline(camera.map(figure.line));
  }
  painter.setPen(pen);
  painter.drawPolyline(camera.map(figure.line));
  painter.drawPolyline(camera.map(figure.track));
}

void Canvas::paintNote(QPainter& painter, QPointF corner, const QString& text) {
  painter.setFont(uiFont(11));
  const QRectF box(corner, painter.fontMetrics().size(0, text) + QSize(15, 8));
  painter.setPen(Qt::NoPen);
  painter.setBrush(withAlpha(theme().text, 0.88));
  painter.drawRoundedRect(box, 5, 5);
  painter.setPen(theme().panel);
  painter.drawText(box.adjusted(7, 4, 0, 0), text);
}

void Canvas::paintTracing(QPainter& painter, const Camera& view) {
  const Node* tracing = document_.lastView().resolved.findPath("world.tracing");
  if (tracing == nullptr || tracing->find("image") == nullptr) return;
  const QString file = QFileInfo(QString::fromStdString(document_.file()))
                           .dir()
                           .filePath(QString::fromStdString(tracing->find("image")->text()));
  if (std::exchange(tracingFile_, file) != file) tracing_ = QPixmap(file);
  if (tracing_.isNull()) return;
  try {
    const auto [x, y] = parsePoint(*tracing->find("corner"), {});
    const double width = parseRange(*tracing->find("width"), {}, false).low;
    painter.setOpacity(0.45);
    painter.drawPixmap(view.map(Box{{x, y}, {x + width, y + width * tracing_.height() / tracing_.width()}}),
                       tracing_, tracing_.rect());
    painter.setOpacity(1);
  } catch (const BadValue&) {
    return;  // the inspector says what is wrong
  }
}

void Canvas::paintOverlay(QPainter& painter, const Camera& view) {
  if (!editable()) return;
  paintTracing(painter, view);
  painter.setFont(uiFont(10, QFont::DemiBold));
  for (const Item& item : items_) {
    const CanvasItem::Figure& figure = item->figure();
    if (figure.label.empty()) continue;
    const QColor colour = item->id().starts_with("world.") ? theme().muted
                          : figure.label == "goal"         ? theme().good
                                                           : theme().series[1];
    paintFigure(painter, view, figure, QPen(colour, 1, Qt::DashLine));
    painter.drawText(view.map(figure.bounds()).topLeft() + QPointF(1, -4), heading(figure.label));
  }
  tool_->paint(painter, view);
  painter.setFont(uiFont(11));
  painter.setPen(theme().muted);
  painter.drawText(view.viewport.adjusted(0, 0, 0, -2), Qt::AlignHCenter | Qt::AlignBottom, hint_);
}

Pointer Canvas::pointerOf(const QMouseEvent& event) const {
  const Camera view = camera(0);
  const Vec2 exact = view.unmap(event.position());
  const double step =
      snapping_ && !event.modifiers().testFlag(Qt::AltModifier) ? snapStep() : roundStep(0.2 / view.scale);
  return {exact, Vec2{std::round(exact.x / step), std::round(exact.y / step)} * step, kHitPixels / view.scale,
          event.modifiers()};
}

void Canvas::mousePressEvent(QMouseEvent* event) {
  WorldView::mousePressEvent(event);
  if (editable() && event->button() == Qt::LeftButton) tool_->press(pointerOf(*event));
  update();
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
  const bool held = event->buttons().testFlag(Qt::LeftButton);
  if (event->buttons() != Qt::NoButton && !(held && editable())) return WorldView::mouseMoveEvent(event);
  if (editable()) tool_->move(pointerOf(*event), held);
  update();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
  if (editable() && event->button() == Qt::LeftButton) tool_->release(pointerOf(*event));
  update();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
  if (editable() && event->button() == Qt::LeftButton) tool_->doubleClick(pointerOf(*event));
  update();
}

void Canvas::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape && !tool_->cancel()) {
    document_.select({});
    Q_EMIT toolFinished();
  }
  event->setAccepted(editable() && tool_->key(*event));
  update();
}

void Canvas::keyReleaseEvent(QKeyEvent* event) {
  event->setAccepted(editable() && tool_->key(*event));
}

}  // namespace pilotage
