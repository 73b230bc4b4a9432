#include <set>

#include "widgets/canvas/canvas.h"
#include "widgets/look/theme.h"

namespace pilotage {
namespace {

using Item = Canvas::Item;

constexpr double kTurnHandlePixels = 24;
constexpr size_t kMostOutlined = 400;  // more are shown by the box around them

bool touches(const CanvasItem::Figure& figure, Vec2 point, double reach) {
  if (figure.filled && crossesOddly(figure.line, point)) return true;
  for (size_t i = 1; i < figure.line.size(); ++i) {
    if (distanceToSegment(point, figure.line[i - 1], figure.line[i]) <= reach + figure.thickness / 2) return true;
  }
  return false;
}

Box boundsOf(const std::vector<Item>& items) {
  Box box;
  for (const Item& item : items) box = box.including(item->bounds().low).including(item->bounds().high);
  return box;
}

/// Selects, moves, turns and reshapes.
class SelectTool : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override {
    from_ = to_ = pointer;
    dragged_ = false;
    grabbed_ = canvas().selectedItems();
    bounds_ = boundsOf(grabbed_);
    if (grabHandle(pointer)) return;
    const Item hit = itemAt(pointer);
    const bool adds = pointer.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    std::vector<std::string> selection = canvas().document().selection();
    if (!adds && (!hit || std::ranges::count(grabbed_, hit) == 0)) selection.clear();
    if (hit && std::ranges::count(selection, hit->id()) == 0) {
      selection.push_back(hit->id());
    } else if (hit && adds) {
      std::erase(selection, hit->id());
    }
    canvas().document().select(std::move(selection));
    grabbed_ = canvas().selectedItems();
    bounds_ = boundsOf(grabbed_);
    gesture_ = hit ? Gesture::Move : Gesture::Band;
  }

  void move(const Pointer& pointer, bool held) override {
    to_ = pointer;
    dragged_ = dragged_ || (pointer.exact - from_.exact).length() > pointer.reach / 2;
    hovered_ = held ? nullptr : itemAt(pointer);
  }

  void release(const Pointer& pointer) override {
    move(pointer, true);
    if (dragged_ && gesture_ == Gesture::Band) selectWithin(Box{from_.exact, from_.exact}.including(to_.exact));
    if (dragged_ && gesture_ != Gesture::Band && gesture_ != Gesture::None) {
      const QString what = gesture_ == Gesture::Move   ? Canvas::tr("Move")
                           : gesture_ == Gesture::Turn ? Canvas::tr("Rotate")
                                                       : Canvas::tr("Reshape");
      commit(what, [this](const CanvasItem& item) { return changesTo(item); });
    }
    cancel();
  }

  void doubleClick(const Pointer& pointer) override {
    grabbed_ = canvas().selectedItems();
    if (grabbed_.size() != 1 || !touches(grabbed_[0]->figure(), pointer.exact, pointer.reach)) return;
    commit(Canvas::tr("Change a vertex"),
           [&](const CanvasItem& item) { return item.vertexToggled(pointer.snapped, 1.5 * pointer.reach); });
  }

  bool key(const QKeyEvent& event) override {
    const std::map<int, Vec2> directions{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, 1}}, {Qt::Key_Down, {0, -1}}};
    if (event.type() != QEvent::KeyPress || !directions.contains(event.key())) return false;
    const Vec2 shift = directions.at(event.key()) *
                       (canvas().snapStep() * (event.modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1));
    grabbed_ = canvas().selectedItems();
    commit(Canvas::tr("Nudge"), [&](const CanvasItem& item) { return item.moved(shift); });
    return true;
  }

  bool cancel() override {
    hovered_.reset();
    return std::exchange(gesture_, Gesture::None) != Gesture::None;
  }

  void paint(QPainter& painter, const Camera& camera) override {
    const bool changing = dragged_ && gesture_ != Gesture::None && gesture_ != Gesture::Band;
    std::vector<Item> shown = changing ? grabbed_ : canvas().selectedItems();
    if (hovered_) Canvas::paintFigure(painter, camera, hovered_->figure(), QPen(withAlpha(theme().accent, 0.6), 1));
    if (shown.size() > kMostOutlined) {
      painter.setPen(QPen(theme().accent, 1));
      painter.drawPolyline(
          camera.map(outlineOf(changing ? bounds_.shifted(to_.snapped - from_.snapped) : boundsOf(shown))));
      shown.clear();
    }
    for (Item& item : shown) {
      if (const Item changed = changing ? item->with(changesTo(*item)) : nullptr) item = changed;
      // Qt strokes a wide line slowly, and a map's outline has thousands of edges.
      Canvas::paintFigure(painter, camera, item->figure(),
                          QPen(theme().accent, item->figure().line.size() * shown.size() > 300 ? 1 : 2));
    }
    paintHandles(painter, camera, shown);
    if (gesture_ != Gesture::Band || !dragged_) return;
    painter.setPen(QPen(theme().accent, 1));
    painter.setBrush(withAlpha(theme().accent, 0.1));
    painter.drawRect(QRectF(camera.map(from_.exact), camera.map(to_.exact)));
  }

 private:
  enum class Gesture { None, Move, Handle, Turn, Band };

  /// The smallest of those under the pointer.
  Item itemAt(const Pointer& pointer) const {
    // The smallest wins, so that a small thing can be picked on a large one; among like sizes, the nearest.
    const auto rank = [&](const Item& item) {
      return item->bounds().size().length() + (item->bounds().centre() - pointer.exact).length();
    };
    Item best;
    for (const Item& item : canvas().items()) {
      if (!item->bounds().grown(pointer.reach).contains(pointer.exact) ||
          !touches(item->figure(), pointer.exact, pointer.reach))
        continue;
      if (!best || rank(item) <= rank(best)) best = item;
    }
    return best;
  }

  static bool turnable(const std::vector<Item>& items) {
    return items.size() > 1 || (items.size() == 1 && items[0]->rotated({}, 0.1).entries().size() >
                                                         (items[0]->moved({}).find("x") != nullptr ? 2U : 0U));
  }

  Vec2 turnHandle(const Box& box) const {
    return {box.centre().x, box.high.y + kTurnHandlePixels / canvas().camera(0).scale};
  }

  bool grabHandle(const Pointer& pointer) {
    const auto near = [&](Vec2 point) { return (point - pointer.exact).length(); };
    if (grabbed_.size() == 1 && !grabbed_[0]->handles().empty()) {
      const std::vector<Vec2>& handles = grabbed_[0]->handles();
      handle_ = std::ranges::min_element(handles, {}, near) - handles.begin();
      if (near(handles[handle_]) <= pointer.reach) gesture_ = Gesture::Handle;
    }
    if (turnable(grabbed_) && near(turnHandle(bounds_)) <= pointer.reach) gesture_ = Gesture::Turn;
    return gesture_ != Gesture::None;
  }

  Node changesTo(const CanvasItem& item) const {
    if (gesture_ == Gesture::Handle) return item.dragged(handle_, to_.snapped);
    if (gesture_ == Gesture::Move) return item.moved(to_.snapped - from_.snapped);
    const double step = (to_.modifiers.testFlag(Qt::AltModifier) ? 0.5 : 5) * kPi / 180;
    return item.rotated(bounds_.centre(),
                        std::round(((to_.exact - bounds_.centre()).angle() - kPi / 2) / step) * step);
  }

  void commit(const QString& what, const std::function<Node(const CanvasItem&)>& change) {
    std::vector<std::pair<Item, Node>> changes;
    changes.reserve(grabbed_.size());
    for (const Item& item : grabbed_) changes.emplace_back(item, change(*item));
    canvas().commit(what, changes);
  }

  void selectWithin(const Box& band) {
    std::vector<std::string> selection = canvas().document().selection();
    const std::set<std::string> already(selection.begin(), selection.end());
    for (const Item& item : canvas().items()) {
      const bool inside = band.contains(item->bounds().low) && band.contains(item->bounds().high);
      if (inside && item->id() != "world" && !already.contains(item->id())) selection.push_back(item->id());
    }
    canvas().document().select(std::move(selection));
  }

  void paintHandles(QPainter& painter, const Camera& camera, const std::vector<Item>& items) const {
    painter.setPen(QPen(theme().accent, 1.4));
    painter.setBrush(theme().panel);
    if (gesture_ != Gesture::Turn && turnable(items))
      painter.drawEllipse(camera.map(turnHandle(boundsOf(items))), 4.5, 4.5);
    if (items.size() != 1) return;
    QPointF previous(-1e9, 0);
    for (const Vec2 handle : items[0]->handles()) {
      // Handles that would overlap appear as one zooms in.
      const QPointF centre = camera.map(handle).toPoint();
      if (!camera.viewport.contains(centre) || (centre - previous).manhattanLength() < 9) continue;
      previous = centre;
      painter.fillRect(QRectF(centre - QPointF(4, 4), QSizeF(8, 8)), theme().accent);
      painter.fillRect(QRectF(centre - QPointF(2, 2), QSizeF(4, 4)), theme().panel);
    }
  }

  Gesture gesture_ = Gesture::None;
  Pointer from_;
  Pointer to_;
  bool dragged_ = false;
  std::vector<Item> grabbed_;
  Box bounds_;
  size_t handle_ = 0;
  Item hovered_;
};

}  // namespace

std::unique_ptr<Tool> makeSelectTool(Canvas& canvas) {
  return std::make_unique<SelectTool>(canvas);
}

}  // namespace pilotage
