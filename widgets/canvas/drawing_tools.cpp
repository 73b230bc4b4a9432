#include "widgets/canvas/drawing_tools.h"

#include "widgets/canvas/canvas.h"
#include "widgets/look/theme.h"

namespace pilotage {
namespace {

QString lengthAndAngle(Vec2 arm) {
  return Canvas::tr("%1 m at %2°").arg(arm.length(), 0, 'g', 4).arg(std::round(arm.angle() * 1800 / kPi) / 10);
}

class DragTool : public Tool {
 public:
  DragTool(Canvas& canvas, DragShape shape, std::function<void(Vec2, Vec2)> finish)
      : Tool(canvas), shape_(shape), finish_(std::move(finish)) {}

  void press(const Pointer& pointer) override { from_ = to_ = pointer.snapped; }

  void move(const Pointer& pointer, bool held) override {
    if (held) to_ = pointer.snapped;
  }

  void release(const Pointer& pointer) override {
    to_ = pointer.snapped;
    if (!from_ || !finish_) return;
    finish_(*std::exchange(from_, std::nullopt), to_);
    Q_EMIT canvas().toolFinished();
  }

  bool cancel() override { return std::exchange(from_, std::nullopt).has_value(); }

  void paint(QPainter& painter, const Camera& camera) override {
    if (!from_) return;
    const Vec2 arm = to_ - *from_;
    const QRectF box(camera.map(*from_), camera.map(to_));
    painter.setPen(QPen(theme().accent, 1.6));
    painter.setBrush(withAlpha(theme().accent, 0.12));
    if (shape_ == DragShape::Line) painter.drawLine(box.topLeft(), box.bottomRight());
    if (shape_ == DragShape::Box) painter.drawRect(box);
    if (shape_ == DragShape::Circle)
      painter.drawEllipse(box.topLeft(), arm.length() * camera.scale, arm.length() * camera.scale);
    Canvas::paintNote(painter, box.bottomRight() + QPointF(12, 10),
                      shape_ == DragShape::Line  ? lengthAndAngle(arm)
                      : shape_ == DragShape::Box ? Canvas::tr("%1 × %2 m").arg(std::abs(arm.x)).arg(std::abs(arm.y))
                                                 : Canvas::tr("Radius %1 m").arg(arm.length(), 0, 'g', 3));
  }

 private:
  DragShape shape_;
  std::function<void(Vec2, Vec2)> finish_;
  std::optional<Vec2> from_;
  Vec2 to_;
};

class PointsTool : public Tool {
 public:
  PointsTool(Canvas& canvas, bool closed, std::function<void(const std::vector<Vec2>&)> finish)
      : Tool(canvas), closed_(closed), finish_(std::move(finish)) {}

  void press(const Pointer& pointer) override {
    next_ = pointer.snapped;
    if (closed_ && points_.size() >= 3 && (pointer.exact - points_[0]).length() <= pointer.reach) return finish();
    if (points_.empty() || points_.back() != next_) points_.push_back(next_);
  }

  void move(const Pointer& pointer, bool /*held*/) override { next_ = pointer.snapped; }

  void doubleClick(const Pointer& pointer) override {
    press(pointer);
    finish();
  }

  bool key(const QKeyEvent& event) override {
    if (event.type() != QEvent::KeyPress || points_.empty()) return false;
    if (event.key() == Qt::Key_Backspace) points_.pop_back();
    if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) finish();
    return true;
  }

  bool cancel() override { return !std::exchange(points_, {}).empty(); }

  void paint(QPainter& painter, const Camera& camera) override {
    if (points_.empty()) return;
    const QPolygonF line = camera.map(points_) << camera.map(next_);
    painter.setPen(QPen(theme().accent, 1.6));
    painter.setBrush(withAlpha(theme().accent, 0.12));
    closed_ ? painter.drawPolygon(line) : painter.drawPolyline(line);
    Canvas::paintNote(painter, line.back() + QPointF(12, 10), lengthAndAngle(next_ - points_.back()));
  }

 private:
  void finish() {
    if (points_.size() < (closed_ ? 3U : 2U)) return;
    finish_(std::exchange(points_, {}));
    Q_EMIT canvas().toolFinished();
  }

  bool closed_;
  std::function<void(const std::vector<Vec2>&)> finish_;
  std::vector<Vec2> points_;
  Vec2 next_;
};

}  // namespace

std::unique_ptr<Tool> makeDragTool(Canvas& canvas, DragShape shape, std::function<void(Vec2, Vec2)> finish) {
  return std::make_unique<DragTool>(canvas, shape, std::move(finish));
}

std::unique_ptr<Tool> makePointsTool(Canvas& canvas, bool closed,
                                     std::function<void(const std::vector<Vec2>&)> finish) {
  return std::make_unique<PointsTool>(canvas, closed, std::move(finish));
}

}  // namespace pilotage
