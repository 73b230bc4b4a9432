#pragma once

#include "base/sharing_trial.h"
#include "learn/learner.h"
#include "learn/losses.h"
#include "learn/replay.h"
#include "learn/sampler.h"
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
  /// Each sample's share of a loss: the sampler's weight over their number, and 0 for a vehicle that had finished.
  Tensor weights;
};

/// Stores every step, and schedules updates on batches drawn from them.
class OffPolicyLearner : public Learner {
 public:
  explicit OffPolicyLearner(LearnerContext context);

  void learn() override;
  bool hasLearned() const override { return updates_ > 0; }
  void forgetExperience() override;
  void keep(const Lesson& lesson) override;
  void persist(const StateIo& io) override;

 protected:
  virtual void update(const Batch& batch) = 0;
  void store(const StepBatch& step) override;

  int holdSteps() const override { return settings().replay.holdSteps; }
  bool actsAtRandom() const { return warmingUp() && !startedFromPolicy(); }
  int64_t updates() const { return updates_; }
  TrainedNetwork makeNetwork(NetworkSpec spec, int ensemble, TrainedNetwork::Target target, float outputScale = 1);
  /// Standard normal draws in the shape of a batch.
  Tensor normalNoise(int width);
  /// The Bellman targets y = r + γ V(s'), from the batch's n-step returns and discounts.
  Floats targetsFrom(Floats nextValues);
  /// The weighted sum of (Q - y)², over an ensemble too. It also sets the samples' priorities.
  double temporalDifferenceLoss(Floats values, Floats targets, std::span<float> gradient);
  /// One step of the critics down that loss, which it returns.
  double fitCritics(TrainedNetwork& critics, const Tensor& inputs, Floats targets);
  /// Of the batch, over all groups.
  size_t samples() const { return targets_.size(); }

 private:
  bool warmingUp() const { return steps() < settings().replay.warmupSteps; }
  bool agreesWithPolicy(size_t world) const;
  void sample();

  Replay replay_;
  std::optional<Replay> taught_;  // a teacher's steps
  size_t ownSamples_;             // the first of a batch; the rest are the teacher's
  std::unique_ptr<Sampler> sampler_;
  SharingTrial sharing_;
  Batch batch_;
  std::vector<int64_t> ids_;
  std::vector<float> sampleWeights_;
  std::vector<float> targets_;
  int64_t updates_ = 0;
  double updatesDue_ = 0;
  bool episodeEnded_ = false;
};

}  // namespace pilotage
