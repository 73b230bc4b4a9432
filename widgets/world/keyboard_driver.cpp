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

void KeyboardDriver::overrule(World& world, std::span<float> actions) const {
  const AgentGroup& group = world.stage().groups[0];
  std::vector<float> own(group.actionValues());
  const Turn turn{&world, own};
  act(0, {&turn, 1});
  std::copy_n(own.begin(), world.stage().world.placesVehicles() ? own.size() : group.spaces.actionSize(),
              actions.begin());
}

void KeyboardDriver::control(World& world, int agent, std::span<double> controls) const {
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
