#pragma once

#include <memory>
#include <span>

#include "learn/input_scaler.h"
#include "learn/policy.h"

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

/// Plays a policy without exploring. It needs no LibTorch.
class Actor {
 public:
  explicit Actor(std::shared_ptr<const Policy> policy);

  /// From raw observations to physical actions, both [world, agent, value], for at most `kWorldsPerDecision`
  /// worlds.
  void act(std::span<const float> observations, std::span<float> actions);
  /// By agent, for the first world of the last `act`.
  std::vector<Thought> thoughts() const;
  /// Empties a recurrent policy's memory of a world, for a new episode.
  void forget(size_t world);
  /// Takes over the memories of another actor with the same kind of policy.
  void rememberAs(const Actor& other);

 private:
  /// By group; empty if the policy has no critic that suits this team.
  std::vector<float> values(std::span<const float> actions) const;

  std::shared_ptr<const Policy> policy_;
  TeamShape shape_;
  InputScaler scaler_;
  std::vector<float> inputs_;
  std::vector<float> outputs_;
  std::vector<float> memory_;
};

}  // namespace pilotage
