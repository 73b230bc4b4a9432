#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "base/workers.h"
#include "world/driver.h"
#include "world/world.h"

namespace pilotage {

/// Consecutive episodes of one series.
struct EpisodeSet {
  std::shared_ptr<const Stage> stage;
  EpisodeUse use = EpisodeUse::Test;
  uint32_t series = 0;
  int count = 0;
  bool keepTracks = false;
  std::shared_ptr<const std::atomic<bool>> abandoned;  ///< if it turns true, `Evaluation::run` throws
};

/// Whole episodes, played without exploring.
struct Evaluation {
  /// The results are in the episodes' order, and do not depend on the number of workers.
  static Evaluation run(const EpisodeSet& episodes, const SharedDriver& driver, Workers& workers);

  /// As many of the available cores as that many episodes keep busy.
  static int helpfulThreads(int episodes);

  double successRate() const;
  /// Wilson's 95% interval.
  std::array<double, 2> successInterval() const;
  double meanReturn() const;
  double meanSteps() const;
  std::map<std::string, int> outcomeCounts() const;
  /// By outcome and by what was hit, as `EpisodeResult::describe` words them.
  std::map<std::string, int> endingCounts() const;
  /// Of the episodes that failed with a contact, by the name of what was hit.
  std::map<std::string, int> hitCounts() const;
  /// The mean of each figure in the task's `report`.
  std::map<std::string, double> meanFigures() const;
  /// A header, and a row for each episode.
  std::string toCsv() const;

  EpisodeSet episodes;
  std::vector<EpisodeResult> results;
  /// If asked for: a thinned track for each episode, of the vehicle that decided its outcome.
  std::vector<std::vector<Vec2>> tracks;
};

}  // namespace pilotage
