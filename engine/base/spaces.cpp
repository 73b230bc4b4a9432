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

int Spaces::frameSize() const {
  int size = 0;
  for (const Segment& segment : segments) size += segment.size;
  return size;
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
