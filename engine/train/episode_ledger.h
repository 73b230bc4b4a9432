#pragma once

#include <optional>
#include <vector>

#include <cstdint>
#include "base/archive.h"
#include "scenario/stage_schedule.h"

namespace pilotage {

/// One stage's training episodes, numbered in the order in which they began.
///
/// With many worlds, the episodes that have ended are no fair sample: quick ones end first. Those that began one
/// after another are a fair one, so every figure here is over consecutive numbers.
class EpisodeLedger {
 public:
  struct Means {
    int episodes = 0;
    double successRate = 0;
    double meanReturn = 0;
  };

  /// Figures move on by `cohort` episodes at a time, and cover the latest `window`.
  EpisodeLedger(const StageSchedule& schedule, int cohort);

  /// Returns the new episode's number.
  int64_t begin();
  void end(int64_t number, bool success, double episodeReturn);
  /// For leaving the stage. Its figures then come to rest on the window that decided that, or else on the last.
  void close();

  /// How many episodes the figures have reached. All of them have ended.
  int64_t settled() const;
  Means means() const;
  /// Whether a recent window meets the rule's measures, whatever becomes of its episodes that are still running.
  bool earnsPromotion() const { return promotion_.metAt > 0 && promotion_.metAt >= settled(); }
  bool earnsDemotion() const { return demotion_.metAt > 0 && demotion_.metAt >= settled(); }

  void persist(const StateIo& io);

 private:
  enum class Result : uint8_t { Failure, Success, Running };
  struct Gate {
    std::optional<StageRule> rule;
    bool promotes = true;
    int64_t metAt = 0;  // the end of the latest window that meets it
  };
  struct Sums;

  int64_t begun() const { return first_ + std::ssize(results_); }
  /// Tries each window that ends from `firstEnd` to `lastEnd`.
  void judge(Gate& gate, int64_t firstEnd, int64_t lastEnd) const;
  void dropOld();

  int cohort_;
  int window_;
  Gate promotion_;
  Gate demotion_;
  int64_t first_ = 0;  // the number of the first that is kept
  std::vector<Result> results_;
  std::vector<double> returns_;
  int64_t oldestRunning_ = 0;
  int64_t closedAt_ = INT64_MAX;
};

}  // namespace pilotage
