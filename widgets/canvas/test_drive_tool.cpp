#include <QTimer>
#include <set>

#include "sim/baseline.h"
#include "widgets/canvas/canvas.h"
#include "widgets/look/text.h"

namespace pilotage {
namespace {

/// Left and right set the vehicle's last sideways control, and Q and E its first. Up and down set its first other
/// control, and Page Up and Page Down its second.
class KeyboardDriver : public Baseline {
 public:
  std::set<int> held;

 private:
  void control(size_t /*place*/, const World& world, int agent, std::span<double> controls) override {
    if (agent > 0 && !world.stage().column) return;
    const std::vector<Control>& all = world.stage().vehicle(agent).dynamics->controls();
    std::vector<size_t> sideways;
    std::vector<size_t> others;
    for (size_t i = 0; i < all.size(); ++i) (all[i].mirror == Mirror::Negated ? sideways : others).push_back(i);
    const auto set = [&](size_t index, int higher, int lower) {
      if (held.contains(higher) != held.contains(lower))
        controls[index] = held.contains(higher) ? all[index].high : all[index].low;
    };
    if (!sideways.empty()) set(sideways.back(), Qt::Key_Left, Qt::Key_Right);
    if (sideways.size() > 1) set(sideways[0], Qt::Key_Q, Qt::Key_E);
    if (!others.empty()) set(others[0], Qt::Key_Up, Qt::Key_Down);
    if (others.size() > 1) set(others[1], Qt::Key_PageUp, Qt::Key_PageDown);
  }
};

/// Time passes only while a key is held, so each reward can be read at leisure. Nothing here changes the document.
class TestDriveTool : public Tool {
 public:
  explicit TestDriveTool(Canvas& canvas) : Tool(canvas) {
    QObject::connect(&timer_, &QTimer::timeout, &timer_, [this] { step(); });
  }

  void press(const Pointer& pointer) override { move(pointer, true); }

  void move(const Pointer& pointer, bool held) override {
    World* world = canvas().world();
    if (!held || world == nullptr || world->stage().column) return;
    const Pose now = world->state().vehicles[0].pose;
    const Vec2 way = pointer.exact - now.position;
    const bool turns = pointer.modifiers.testFlag(Qt::ShiftModifier);
    guarded([&] { world->restartAt(turns ? Pose{now.position, way.angle()} : Pose{pointer.exact, now.yaw}); });
    lastTerms_.clear();
    canvas().showWorld(false);
  }

  bool key(const QKeyEvent& event) override {
    constexpr std::array kKeys{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up,     Qt::Key_Down,
                               Qt::Key_Q,    Qt::Key_E,     Qt::Key_PageUp, Qt::Key_PageDown};
    if (std::ranges::count(kKeys, event.key()) == 0 || canvas().world() == nullptr) return false;
    if (event.isAutoRepeat()) return true;
    if (event.type() == QEvent::KeyRelease) {
      driver_.held.erase(event.key());
      return true;
    }
    driver_.held.insert(event.key());
    if (canvas().world()->ended()) canvas().rollDice();
    if (timer_.isActive() || canvas().world() == nullptr) return true;
    timer_.start(std::clamp(static_cast<int>(canvas().world()->stage().task.step * 1000), 30, 100));
    step();
    return true;
  }

  bool cancel() override {
    driver_.held.clear();
    lastTerms_.clear();
    return false;
  }

  void paint(QPainter& painter, const Camera& camera) override {
    const World* world = canvas().world();
    QStringList lines{world == nullptr ? Canvas::tr("Add a vehicle, and clear the errors, to drive it.")
                                       : Canvas::tr("Step %1").arg(world->state().steps)};
    const VehicleState* vehicle = world != nullptr ? world->state().vehicles.data() : nullptr;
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
      driver_.held.clear();
    }
  }

  void step() {
    World* world = canvas().world();
    if (driver_.held.empty() || world == nullptr || world->ended() || !canvas().hasFocus()) {
      driver_.held.clear();
      return timer_.stop();
    }
    std::vector<float> actions(size_t(world->stage().spaces.agents) * world->stage().spaces.actionSize());
    const World* driven = world;
    driver_.act({&driven, 1}, actions);
    const std::vector<double> before = world->state().vehicles[0].earned;
    guarded([&] { world->step(actions); });
    lastTerms_ = world->state().vehicles[0].earned;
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
