#pragma once

#include <memory>
#include <span>

#include "policy/input_scaler.h"
#include "policy/policy.h"

namespace pilotage {

/// Networks decide for this many worlds at once. Fewer are padded, so that a world's action never depends on how
/// many others run beside it.
constexpr int kWorldsPerDecision = 16;

/// A network at work for a team. Arrays are [world, group, value], for at most `kWorldsPerDecision` worlds.
struct TeamNetwork {
  void run(std::span<const float> inputs, const float* joined, float* outputs) const;

  /// For a recurrent cell: moves each value of `memory` towards a candidate, as far as its gate says. The network's
  /// outputs are the gates before a sigmoid, then the candidates before a tanh (Collins et al., 2017).
  void updateMemory(std::span<const float> inputs, float* memory) const;

  const NetworkSpec& spec;
  const TeamShape& shape;
  const float* parameters;
};

/// Plays a policy without exploring. It needs no LibTorch, and any number of threads may share it.
class Actor {
 public:
  /// `agents` may differ from the policy's own number if they all share it; 0 for its own.
  explicit Actor(std::shared_ptr<const Policy> policy, int agents = 0);

  const TeamShape& shape() const { return shape_; }
  /// Of one of the shape's groups; 0 unless the policy is recurrent.
  size_t memorySize() const { return policy_->network.joined(); }

  /// From raw observations to physical actions, both [world, agent, value], for at most `kWorldsPerDecision`
  /// worlds. `memory` is [world, group, value], and starts an episode as zeros. `readouts`, if there are any, are
  /// filled for the first world's agents.
  void act(std::span<const float> observations, std::span<float> actions, std::span<float> memory = {},
           std::span<Readout> readouts = {}) const;

 private:
  /// The networks' view of the first world.
  struct Pass {
    std::span<const float> inputs;
    std::span<const float> memory;
    std::span<const float> outputs;
  };

  /// By group; empty if the policy has no critic that suits this team.
  std::vector<float> values(const Pass& pass, std::span<const float> actions) const;
  void explain(const Pass& pass, std::span<Readout> readouts) const;

  std::shared_ptr<const Policy> policy_;
  TeamShape shape_;
  InputScaler scaler_;
};

}  // namespace pilotage
