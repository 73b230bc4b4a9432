#include "hyperparameters/memory_need.h"

#include <fmt/format.h>

#include <map>
#include <utility>
#include "base/machine.h"
#include "hyperparameters/replay_row.h"

namespace pilotage {

void checkMemory(const Algorithm& algorithm, const Spaces& spaces, const Section& training) {
  constexpr double kCopiesOfAWeight = 12;  // in an actor and critics, with their gradients, moments and targets
  constexpr double kCopiesOfARow = 4;      // in a batch, or in the worlds' own arrays
  const LearnerSettings& settings = algorithm.settings;
  const double agents = spaces.agents;
  const double observed = agents * spaces.stack * spaces.frameSize();  // in one world
  const double groups = settings.team == TeamControl::Joint ? 1 : agents;
  const double inputs = (algorithm.name == "maddpg" ? observed : observed / groups) + algorithm.memory();
  double weights = 0;
  double activations = inputs;
  double before = inputs;
  for (const int width : settings.hidden) {
    weights += std::exchange(before, width) * width;
    activations += width;
  }
  const double blocks = std::ceil(groups * settings.batch / 256);  // each has a gradient of its own
  const double rounds = algorithm.rollout();
  const std::map<std::string, double> floats{
      {"hidden", weights * (kCopiesOfAWeight * (settings.team == TeamControl::Each ? groups : 1) + blocks)},
      {"batch", kCopiesOfARow * settings.batch * groups * activations},
      {"worlds", 2 * kCopiesOfARow * settings.worlds * observed},
      {"ppo.rollout", rounds * settings.worlds * (observed + groups * (2.0 * algorithm.memory() + 8))},
      {"replay.size", rounds > 0 ? 0 : static_cast<double>(settings.replay.capacity) * ReplayRow(spaces).size}};
  double bytes = 0;
  for (const auto& part : floats) bytes += part.second * sizeof(float);
  const double available = availableMemory();
  if (bytes <= available) return;
  const auto largest = std::ranges::max_element(floats, {}, [](const auto& part) { return part.second; });
  training.error(largest->first, fmt::format("this recipe needs about {:.1f} GB, past the limit of the {:.1f} GB "
                                             "that it may use here; make this smaller",
                                             bytes / 1e9, available / 1e9));
}

}  // namespace pilotage
