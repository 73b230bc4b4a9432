#pragma once

#include <memory>
#include <optional>

#include "drive/world_batch.h"
#include "judge/survey.h"
#include "train/curriculum.h"
#include "train/episode_tally.h"
#include "train/head_starts.h"
#include "train/journal.h"
#include "train/learner_set.h"
#include "train/metrics.h"
#include "train/stop_rule.h"
#include "train/teacher.h"

namespace pilotage {

/// What a round of training gives to keep.
struct RoundReport {
  std::optional<MetricRow> row;
  Journal journal;
  std::optional<int> leftStage;
  bool edited = false;  ///< the scenario changed, and with it perhaps the columns
  bool newBest = false;
  bool milestone = false;
};

/// The unit of reward for going on with networks that learned in `former`: that one, unless the rewards now have
/// quite another size.
double unitForGoingOn(double former, double measured);

/// The one training loop, a round at a time. It touches no files.
class Trainer {
 public:
  /// `scales` are the policies', which the scenario's spaces must fit; by default they are surveyed.
  Trainer(Recipe recipe, Workers& workers, const std::string& device = kCpu,
          const std::optional<Scales>& scales = {});

  /// Learns from these too, from now on, and returns what it made of them. Before loading, a new trainer must be
  /// given those that the saved one had.
  Lessons keep(Demonstrations demonstrations);

  /// Steps every world once, learns, advances the curriculum, and validates if that is due. `seconds` is the time
  /// spent so far, and only goes into the metrics. `steering` is what the user asks for in this round.
  RoundReport advance(double seconds, const Journal& steering = {});

  /// Validates a policy, which becomes the best if none was better. Returns whether it did.
  bool contend(const Policies& policies);
  /// A row of metrics with the best validation so far, and no training.
  MetricRow rowOfBest() { return takeRow(0, best_); }
  /// Throws InputError unless the trainer can go on with this resolved scenario.
  Recipe recipeAfterEdit(const std::string& scenario) const;

  int64_t steps() const { return steps_; }
  bool finished() const { return ending() != Ending::None; }
  Ending ending() const;
  /// By group that learns.
  const std::vector<double>& rewardUnits() const { return rewardUnits_; }
  /// With any live edits.
  const Recipe& recipe() const { return recipe_; }
  const Score& best() const { return best_; }
  const Curriculum& curriculum() const { return curriculum_; }
  LearnerSet& learners() { return learners_; }
  std::vector<std::string> columns() const;

  /// Before loading, a new trainer must be told of each edit that the saved one had taken, in order.
  void recallEdit(const std::string& scenario) { adopt(scenario); }
  void persist(const StateIo& io);

 private:
  Trainer(Scales scales, Recipe& recipe, Workers& workers, const std::string& device);

  void applyRewardUnits();
  bool givesHeadStarts() const;
  void judgeProgress(const Score& score);
  /// Returns whether the stored steps no longer hold.
  bool adopt(const std::string& scenario);
  void steer(JournalEntry entry, RoundReport& report, bool& staleExperience);
  void countEpisodes();
  bool crossed(int64_t interval) const;
  Score validate(const Policies& policies);
  MetricRow takeRow(double seconds, const std::optional<Score>& score);
  const std::string& stageName() const { return recipe_.scenario.stages[curriculum_.current()]->name; }

  Recipe recipe_;
  Workers& workers_;
  Curriculum curriculum_;
  HeadStarts headStarts_;
  WorldBatch worlds_;
  LearnerSet learners_;
  EpisodeTally tally_;
  std::vector<double> rewardUnits_;
  Demonstrations demonstrations_;
  StopRule stopRule_;
  Ending verdict_ = Ending::None;  // of that rule
  double reachWhenJudged_ = 0;
  int furthestStage_ = 0;

  int64_t steps_ = 0;
  int64_t episodes_ = 0;
  Score best_;
};

}  // namespace pilotage
