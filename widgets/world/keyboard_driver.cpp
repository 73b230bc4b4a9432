#include "widgets/world/keyboard_driver.h"

namespace pilotage {

bool KeyboardDriver::take(const QKeyEvent& event) {
  constexpr std::array kKeys{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up,     Qt::Key_Down,
                             Qt::Key_Q,    Qt::Key_E,     Qt::Key_PageUp, Qt::Key_PageDown};
  if (std::ranges::count(kKeys, event.key()) == 0) return false;
  if (event.type() == QEvent::KeyPress) held_.insert(event.key());
  if (event.type() == QEvent::KeyRelease && !event.isAutoRepeat()) held_.erase(event.key());
  return true;
}

void KeyboardDriver::overrule(const World& world, std::span<float> actions) {
  std::vector<float> own(actions.size());
  const World* driven = &world;
  act({&driven, 1}, own);
  std::copy_n(own.begin(), world.stage().column ? own.size() : world.stage().spaces.actionSize(), actions.begin());
}

void KeyboardDriver::control(size_t /*place*/, const World& world, int agent, std::span<double> controls) {
  if (agent > 0 && !world.stage().column) return;
  const std::vector<Control>& all = world.stage().vehicle(agent).dynamics->controls();
  std::vector<size_t> sideways;
  std::vector<size_t> others;
  for (size_t i = 0; i < all.size(); ++i) (all[i].mirror == Mirror::Negated ? sideways : others).push_back(i);
  const auto set = [&](size_t index, int higher, int lower) {
    if (held_.contains(higher) != held_.contains(lower))
      controls[index] = held_.contains(higher) ? all[index].high : all[index].low;
  };
  if (!sideways.empty()) set(sideways.back(), Qt::Key_Left, Qt::Key_Right);
  if (sideways.size() > 1) set(sideways[0], Qt::Key_Q, Qt::Key_E);
  if (!others.empty()) set(others[0], Qt::Key_Up, Qt::Key_Down);
  if (others.size() > 1) set(others[1], Qt::Key_PageUp, Qt::Key_PageDown);
}

}  // namespace pilotage
