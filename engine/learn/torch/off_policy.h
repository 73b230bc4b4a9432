#pragma once

#include "learn/learner.h"
#include "learn/replay.h"
#include "learn/torch/trained_network.h"

namespace pilotage {

/// Sampled transitions. Each tensor is [group, sample, value]; see `SampleArrays`.
struct Batch {
  Tensor observations;
  Tensor actions;
  Tensor returns;
  Tensor discounts;
  Tensor next;
  Tensor present;
  Tensor nextPresent;
  /// Each sample's share of a loss: 0 for a vehicle that had finished, and otherwise one over their number.
  Tensor weights;
};

/// Stores every step, and schedules updates on batches drawn from them.
class OffPolicyLearner : public Learner {
 public:
  explicit OffPolicyLearner(LearnerContext context);

  void learn() override;
  void persist(const StateIo& io) override;

 protected:
  virtual void update(const Batch& batch) = 0;
  void store(const StepBatch& step) override;

  bool warmingUp() const { return steps() < settings().replay.warmupSteps; }
  bool actsAtRandom() const { return warmingUp() && !startedFromPolicy(); }
  TrainedNetwork makeNetwork(NetworkSpec spec, int ensemble, TrainedNetwork::Target target, float outputScale = 1);

 private:
  void sample();

  Replay replay_;
  Batch batch_;
  std::vector<int64_t> ids_;
  double updatesDue_ = 0;
  bool episodeEnded_ = false;
};

}  // namespace pilotage
