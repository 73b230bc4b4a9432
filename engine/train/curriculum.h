#pragma once

#include <optional>
#include <vector>

#include "train/episode_ledger.h"

namespace pilotage {

/// What a stage has shown since training last entered it. The measures cover its promotion window.
struct StageProgress {
  int64_t steps = 0;
  int episodes = 0;
  double successRate = 0;
  double meanReturn = 0;
};

/// Decides which stage is being taught, from training episodes alone.
class Curriculum {
 public:
  /// For episodes that are played in that many worlds at once.
  Curriculum(std::vector<StageSchedule> schedules, int worlds);

  int current() const { return current_; }
  const std::vector<StageProgress>& progress() const { return progress_; }
  bool inLastStage() const { return !neighbour(1); }
  /// The share of new episodes that come from earlier stages.
  double earlierShare() const;
  /// The stage of a new episode, given a uniform draw in [0, 1). Thread-safe between calls that change things.
  int choose(double draw) const;

  /// Every episode is told when it begins. Those of other stages than the current one are not measured.
  void beginEpisode(int world, int stage);
  /// Returns the episode's cohort, if it counts for the current stage.
  std::optional<int64_t> endEpisode(int world, bool success, double episodeReturn);
  /// How many of the current stage's cohorts have ended whole, with all before them.
  int64_t settledCohorts() const { return ledgers_[current_].settled() / cohort_; }

  /// Counts steps and applies the rules. Returns whether the stage changed.
  bool advance(int64_t steps);
  /// To the next trained stage, or the one before, if there is one.
  void move(int direction);
  /// While a stage is held, its rules do not apply.
  void hold(bool held) { held_ = held; }
  bool held() const { return held_; }
  /// `earlier` gives each new stage's old index, or -1. Training stays in its stage if that is still there.
  void replaceSchedules(std::vector<StageSchedule> schedules, const std::vector<int>& earlier);
  void persist(const StateIo& io);

 private:
  /// Where the episode that a world is playing is written down.
  struct Ticket {
    int stage = -1;  // none, if it is not measured
    int64_t number = 0;
  };

  bool holds(const std::optional<StageRule>& rule, bool earned) const;
  std::optional<int> neighbour(int direction) const;
  void openLedgers();
  void showFigures(int stage);
  void enter(int stage);

  std::vector<StageSchedule> schedules_;
  int current_ = 0;
  bool held_ = false;
  std::vector<StageProgress> progress_;
  int cohort_;
  std::vector<EpisodeLedger> ledgers_;  // by stage
  std::vector<Ticket> tickets_;         // by world
};

}  // namespace pilotage
