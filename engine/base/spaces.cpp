#include "base/spaces.h"

#include <fmt/format.h>

#include <algorithm>

namespace pilotage {
namespace {

std::string describe(const Segment& segment) {
  return fmt::format("sensor '{}' of {} values", segment.name, segment.size);
}

std::string describe(const Control& control) {
  return fmt::format("control '{}'", control.name);
}

std::string describe(const NamedAction& action) {
  return fmt::format("action '{}'", action.name);
}

template <class T>
std::string firstDifference(const std::vector<T>& expected, const std::vector<T>& offered) {
  for (size_t i = 0; i < std::max(expected.size(), offered.size()); ++i) {
    const std::string needed = i < expected.size() ? describe(expected[i]) : "nothing";
    const std::string found = i < offered.size() ? describe(offered[i]) : "nothing";
    if (needed != found) return fmt::format("the policy has {} where the scenario has {}", needed, found);
  }
  return {};
}

}  // namespace

int valuesIn(std::span<const Segment> segments) {
  int size = 0;
  for (const Segment& segment : segments) size += segment.size;
  return size;
}

int Spaces::frameSize() const {
  return valuesIn(segments);
}

double Spaces::controlOf(std::span<const float> action, int index) const {
  if (discrete() && !(action[0] >= 0 && action[0] < static_cast<float>(actions.size())))
    throw std::runtime_error("an action is not in the scenario's table");
  const double asked = discrete() ? actions[static_cast<size_t>(action[0])].controls[index] : action[index];
  if (std::isnan(asked)) throw std::runtime_error("an action is not a number");
  return std::clamp(asked, controls[index].low, controls[index].high);
}

int Spaces::mirroredAction(int action) const {
  std::vector<double> wanted = actions[action].controls;
  for (size_t i = 0; i < controls.size(); ++i) {
    if (controls[i].mirror == Mirror::Negated) wanted[i] = -wanted[i];
  }
  const auto found = std::ranges::find(actions, wanted, &NamedAction::controls);
  return found == actions.end() ? -1 : static_cast<int>(found - actions.begin());
}

void widenControls(std::vector<Control>& controls, const std::vector<Control>& other) {
  for (size_t i = 0; i < std::min(controls.size(), other.size()); ++i) {
    controls[i].low = std::min(controls[i].low, other[i].low);
    controls[i].high = std::max(controls[i].high, other[i].high);
  }
}

std::string describeMismatch(const Spaces& expected, const Spaces& offered) {
  for (const std::string& difference :
       {firstDifference(expected.segments, offered.segments), firstDifference(expected.controls, offered.controls),
        firstDifference(expected.actions, offered.actions)}) {
    if (!difference.empty()) return difference;
  }
  if (expected.stack != offered.stack) {
    return fmt::format("the policy stacks {} frames and the scenario {}", expected.stack, offered.stack);
  }
  return {};
}

}  // namespace pilotage
