#pragma once

#include <QKeyEvent>
#include <QPainter>
#include <memory>

#include "widgets/world/camera.h"

namespace pilotage {

class Canvas;

struct Pointer {
  Vec2 exact;
  Vec2 snapped;
  double reach = 0;  ///< m within which a click counts as a hit
  Qt::KeyboardModifiers modifiers;
};

/// What the left mouse button and the keys do on the canvas. A gesture changes the document once, when it ends.
class Tool {
 public:
  explicit Tool(Canvas& canvas) : canvas_(canvas) {}
  virtual ~Tool() = default;

  virtual void press(const Pointer& /*pointer*/) {}
  virtual void move(const Pointer& /*pointer*/, bool /*held*/) {}
  virtual void release(const Pointer& /*pointer*/) {}
  virtual void doubleClick(const Pointer& pointer) { press(pointer); }
  /// For both press and release. Returns whether it used the key.
  virtual bool key(const QKeyEvent& /*event*/) { return false; }
  /// Abandons the gesture under way. Returns whether there was one.
  virtual bool cancel() { return false; }
  virtual void paint(QPainter& /*painter*/, const Camera& /*camera*/) {}

 protected:
  Canvas& canvas() const { return canvas_; }

 private:
  Canvas& canvas_;
};

struct ToolType {
  QString name;
  const char* icon;
  Qt::Key shortcut;
  QString hint;
  std::function<std::unique_ptr<Tool>(Canvas&)> make;
};

/// The first selects.
std::vector<ToolType> toolTypes();

std::unique_ptr<Tool> makeSelectTool(Canvas& canvas);
std::unique_ptr<Tool> makeTestDriveTool(Canvas& canvas);

}  // namespace pilotage
