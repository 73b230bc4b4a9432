#pragma once

#include <string>
#include <vector>

#include "base/archive.h"
#include "scenario/scenario.h"
#include "world/world.h"

namespace pilotage {

/// The means that a row of metrics gives of the current stage's episodes: success, return, length, reward terms,
/// outcomes, what was hit, and in a team each vehicle's return. Episodes count by whole cohorts, for the reason
/// that `EpisodeLedger` gives.
class EpisodeTally {
 public:
  explicit EpisodeTally(const Scenario& scenario);

  /// Adds the names that an edited scenario brings, and starts again.
  void include(const Scenario& scenario);
  /// For another stage, whose cohorts count from 0.
  void restart();
  const std::vector<std::string>& names() const { return names_; }
  void add(int64_t cohort, const EpisodeResult& result);
  /// One mean for each name, over the cohorts before `endCohort` that were not taken yet. NaN if there are none.
  std::vector<double> take(int64_t endCohort);
  void persist(const StateIo& io);

 private:
  size_t indexOf(const std::string& name);

  std::vector<std::string> names_{"success_rate", "return", "length"};
  int64_t firstCohort_ = 0;
  std::vector<int64_t> counts_;  // [cohort]
  std::vector<double> sums_;     // [cohort, name]
};

}  // namespace pilotage
