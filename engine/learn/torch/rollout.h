#pragma once

#include <vector>

#include "base/archive.h"
#include "learn/torch/tensor.h"
#include "policy/policy.h"

namespace pilotage {

/// The latest rounds of every world, for an algorithm that learns only from its own recent steps. Tensors are
/// [group, round * worlds + world, value], and have one round to spare, for the observation that follows the last.
class Rollout {
 public:
  Rollout(const TeamShape& shape, int worlds, int length, int memorySize);

  /// What the policy saw and did in the next round. Each array is [world, group, value].
  struct Decisions {
    std::span<const float> inputs;
    std::span<const float> memoryBefore;
    std::span<const float> memoryAfter;
    std::span<const float> actions;
    std::span<const float> logProbabilities;
  };

  void write(const Decisions& decisions);
  /// Completes the round. `cutShort` gives the scaled last inputs of a world's group, and is called where needed.
  void finishRound(const StepBatch& step, const std::function<void(size_t row, float* inputs)>& cutShort);
  bool full() const { return rounds_ == length_; }
  void clear();
  int64_t samples() const { return int64_t{length_} * worlds_; }
  void persist(const StateIo& io);

  Tensor inputs;
  Tensor memoryBefore;
  Tensor memoryAfter;
  Tensor actions;
  Tensor logProbabilities;
  Tensor continues;            ///< 0 where the episode ended with this step
  std::vector<float> rewards;  ///< [group, sample]
  std::vector<Status> status;
  std::vector<int64_t> cutAt;    ///< indices into `status`
  std::vector<float> cutInputs;  ///< the true last inputs there

 private:
  TeamShape shape_;
  int worlds_;
  int length_;
  int rounds_ = 0;
};

}  // namespace pilotage
