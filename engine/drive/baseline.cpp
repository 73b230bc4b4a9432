#include "drive/baseline.h"

namespace pilotage {
namespace {

void toAction(const Spaces& spaces, const VehicleSpec& vehicle, std::span<const double> controls,
              std::span<float> action) {
  if (!spaces.discrete()) {
    std::ranges::fill(action, 0.0F);
    for (size_t i = 0; i < controls.size(); ++i)
      action[vehicle.controlIndices[i]] = static_cast<float>(controls[i]);
    return;
  }
  const auto distance = [&](const NamedAction& candidate) {
    double sum = 0;
    for (size_t i = 0; i < controls.size(); ++i) {
      const Control& control = spaces.controls[vehicle.controlIndices[i]];
      const double gap = candidate.controls[vehicle.controlIndices[i]] - controls[i];
      sum += gap * gap / ((control.high - control.low) * (control.high - control.low));
    }
    return sum;
  };
  action[0] = static_cast<float>(std::ranges::min_element(spaces.actions, {}, distance) - spaces.actions.begin());
}

}  // namespace

void Baseline::act(int group, std::span<const Turn> turns) const {
  std::vector<double> controls;
  for (const Turn& turn : turns) {
    const Stage& stage = turn.world->stage();
    const AgentGroup& driven = stage.groups[group];
    const size_t size = driven.spaces.actionSize();
    for (size_t member = 0; member < driven.agents.size(); ++member) {
      const VehicleSpec& vehicle = stage.vehicle(driven.agents[member]);
      controls.assign(vehicle.controlIndices.size(), 0);
      control(*turn.world, driven.agents[member], controls);
      toAction(driven.spaces, vehicle, controls, turn.actions.subspan(member * size, size));
    }
  }
}

}  // namespace pilotage
