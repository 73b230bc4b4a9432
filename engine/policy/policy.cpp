#include "policy/policy.h"

#include <algorithm>

namespace pilotage {

void greedyAction(Head head, std::span<const float> outputs, std::span<float> action) {
  if (picksAnAction(head)) {
    const std::span<const float> scores = outputs.subspan(head == Head::DuelingScores ? 1 : 0);
    action[0] = static_cast<float>(std::ranges::max_element(scores) - scores.begin());
    return;
  }
  for (size_t i = 0; i < action.size(); ++i) {
    action[i] = head == Head::Squashed ? std::tanh(outputs[i]) : std::clamp(outputs[i], -1.0F, 1.0F);
  }
}

void stretchActions(const Spaces& spaces, std::span<const float> unit, std::span<float> physical) {
  for (size_t i = 0; i < unit.size(); ++i) {
    const Control& control = spaces.controls[i % spaces.controls.size()];
    const double share = (std::clamp(unit[i], -1.0F, 1.0F) + 1) / 2.0;
    physical[i] =
        spaces.discrete() ? unit[i] : static_cast<float>(control.low + share * (control.high - control.low));
  }
}

}  // namespace pilotage
