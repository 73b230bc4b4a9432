#pragma once

#include <memory>
#include <span>

#include "learn/input_scaler.h"
#include "learn/policy.h"

namespace pilotage {

/// Networks decide for this many worlds at once. Fewer are padded, so that a world's action never depends on how
/// many others run beside it.
constexpr int kWorldsPerDecision = 16;

/// Runs each group's network on scaled inputs [world, group, input], giving [world, group, output].
void decide(const NetworkSpec& network, const TeamShape& shape, const float* parameters,
            std::span<const float> inputs, float* outputs);

/// Plays a policy without exploring. It needs no LibTorch.
class Actor {
 public:
  explicit Actor(std::shared_ptr<const Policy> policy);

  /// From raw observations to physical actions, both [world, agent, value], for at most `kWorldsPerDecision`
  /// worlds.
  void act(std::span<const float> observations, std::span<float> actions);

 private:
  std::shared_ptr<const Policy> policy_;
  TeamShape shape_;
  InputScaler scaler_;
  std::vector<float> inputs_;
  std::vector<float> outputs_;
};

}  // namespace pilotage
