#include <QTimer>

#include "widgets/canvas/canvas.h"
#include "widgets/look/text.h"
#include "widgets/world/keyboard_driver.h"

namespace pilotage {
namespace {

/// Time passes only while a key is held, so each reward can be read at leisure. Nothing here changes the document.
class TestDriveTool : public Tool {
 public:
  explicit TestDriveTool(Canvas& canvas) : Tool(canvas) {
    QObject::connect(&timer_, &QTimer::timeout, &timer_, [this] { step(); });
  }

  void press(const Pointer& pointer) override { move(pointer, true); }

  void move(const Pointer& pointer, bool held) override {
    World* world = canvas().world();
    if (!held || world == nullptr || world->stage().world.placesVehicles()) return;
    const Pose now = world->state().vehicles[0].pose;
    const Vec2 way = pointer.exact - now.position;
    const bool turns = pointer.modifiers.testFlag(Qt::ShiftModifier);
    const Pose pose = turns ? Pose{now.position, way.angle()} : Pose{pointer.exact, now.yaw};
    guarded([&] { world->restartAt({&pose, 1}); });
    lastTerms_.clear();
    canvas().showWorld(false);
  }

  bool key(const QKeyEvent& event) override {
    if (canvas().world() == nullptr || !driver_.take(event)) return false;
    if (event.isAutoRepeat() || event.type() == QEvent::KeyRelease) return true;
    if (canvas().world()->ended()) canvas().rollDice();
    if (timer_.isActive() || canvas().world() == nullptr) return true;
    timer_.start(std::clamp(static_cast<int>(canvas().world()->stage().task.step * 1000), 30, 100));
    step();
    return true;
  }

  bool cancel() override {
    driver_.releaseAll();
    lastTerms_.clear();
    return false;
  }

  void paint(QPainter& painter, const Camera& camera) override {
    const World* world = canvas().world();
    QStringList lines{world == nullptr ? Canvas::tr("Add a vehicle, and clear the errors, to drive it.")
                                       : Canvas::tr("Step %1").arg(world->state().steps)};
    const VehicleState* vehicle = world != nullptr ? &world->state().vehicles[world->stage().learners[0]] : nullptr;
    for (size_t i = 0; vehicle != nullptr && i < vehicle->earned.size(); ++i) {
      lines << Canvas::tr("%1: %2 now, %3 in all")
                   .arg(heading(world->stage().task.termNames[i]),
                        shortNumber(i < lastTerms_.size() ? lastTerms_[i] : 0), shortNumber(vehicle->earned[i]));
    }
    if (!fault_.isEmpty()) lines << fault_;
    Canvas::paintNote(painter, camera.viewport.topLeft() + QPointF(30, 30), lines.join('\n'));
  }

 private:
  void guarded(const std::function<void()>& action) {
    try {
      fault_.clear();
      action();
    } catch (const std::runtime_error& error) {
      fault_ = QString::fromUtf8(error.what()).section(": error: ", -1).left(90);
      driver_.releaseAll();
    }
  }

  void step() {
    World* world = canvas().world();
    if (driver_.idle() || world == nullptr || world->ended() || !canvas().hasFocus()) {
      driver_.releaseAll();
      return timer_.stop();
    }
    std::vector<float> actions(world->stage().actionValues());
    driver_.overrule(*world, actions);
    const int driven = world->stage().learners[0];
    const std::vector<double> before = world->state().vehicles[driven].earned;
    guarded([&] { world->step(actions); });
    lastTerms_ = world->state().vehicles[driven].earned;
    std::ranges::transform(lastTerms_, before, lastTerms_.begin(), std::minus());
    canvas().showWorld(true);
  }

  KeyboardDriver driver_;
  QTimer timer_;
  std::vector<double> lastTerms_;
  QString fault_;
};

}  // namespace

std::unique_ptr<Tool> makeTestDriveTool(Canvas& canvas) {
  return std::make_unique<TestDriveTool>(canvas);
}

}  // namespace pilotage
