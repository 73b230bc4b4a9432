#pragma once

#include "drive/world_batch.h"
#include "learn/learner.h"
#include "scenario/recipe.h"

namespace pilotage {

/// A learner for each group of vehicles that learns. They train side by side in the same worlds.
class LearnerSet {
 public:
  /// `spaces` are the policies', by group.
  LearnerSet(const Recipe& recipe, const std::vector<Spaces>& spaces, Workers& workers, const std::string& device);

  /// One round: every learner acts, learns while the worlds step, and records.
  void playRound(WorldBatch& worlds, Workers& workers);
  void forgetExperience();
  /// Throws InputError if a policy has another network.
  void startFrom(const Policies& policies);
  /// Each is by group.
  void keep(const std::vector<Lesson>& lessons);
  void imitate(const std::vector<Lesson>& lessons);
  void setRewardUnits(std::span<const double> units);
  bool haveLearned() const { return learners_[0]->hasLearned(); }
  /// Throws Diverged.
  Policies snapshot() const;
  std::vector<Spaces> spaces() const;

  /// With several groups, each name ends in its group's.
  const std::vector<std::string>& metricNames() const { return metricNames_; }
  std::vector<double> takeMetrics();
  void persist(const StateIo& io);

 private:
  std::vector<std::unique_ptr<Learner>> learners_;
  std::vector<std::string> metricNames_;
};

}  // namespace pilotage
