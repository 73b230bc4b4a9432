#include "sim/baseline.h"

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

void Baseline::act(std::span<const World* const> worlds, std::span<float> actions) {
  std::vector<double> controls;
  for (size_t place = 0; place < worlds.size(); ++place) {
    if (worlds[place] == nullptr) continue;
    const Stage& stage = worlds[place]->stage();
    const size_t size = stage.spaces.actionSize();
    for (int agent = 0; agent < stage.spaces.agents; ++agent) {
      const VehicleSpec& vehicle = stage.vehicle(agent);
      controls.assign(vehicle.controlIndices.size(), 0);
      control(place, *worlds[place], agent, controls);
      toAction(stage.spaces, vehicle, controls,
               actions.subspan((place * stage.spaces.agents + agent) * size, size));
    }
  }
}

}  // namespace pilotage
