#pragma once

#include <fmt/format.h>

#include "coach/coach.h"
#include "coach/trial.h"
#include "scenario/recipe.h"

namespace pilotage {

using Edits = std::vector<std::string>;

constexpr int kBaselineEpisodes = 16;

/// All that the coach goes by.
struct RunStudy {
  RunStudy(const RunFolder& run, Workers& workers, const std::atomic<bool>* abandoned);

  bool countsSuccess() const { return std::ranges::any_of(stage->task.outcomes, &Outcome::success); }
  /// The kind whose episodes fail most.
  const VehicleSpec& vehicle() const { return stage->vehicle(agent); }
  std::string vehiclePath() const { return "vehicles." + vehicle().name; }
  /// In metres, the longest step that the vehicle can make, or has made.
  double stride() const;
  /// Whether a reward term follows the goal's distance or bearing, however indirectly.
  bool rewardShowsTheWay() const;
  /// Whether something that the vehicle observes follows the signal, and is not constant.
  bool observes(int slot) const;
  /// A column's values with their steps.
  std::vector<std::pair<double, double>> series(std::string_view column) const;

  /// The examined stage's value, or nothing.
  const Node* find(const std::string& path) const { return document.findPath(path); }
  /// Sets a value for the examined stage: in its own overrides if they hold the path, and else for all.
  std::string edit(const std::string& path, const std::string& value) const;
  /// The path of a part that the group does not have yet.
  std::string freshPath(const std::string& group, std::string name) const;
  /// The vehicle's `rewards` or `ends`: its own, or the task's.
  std::string rulesPath(const std::string& key) const;
  /// What the scenario would have for these paths under `training` if it left them open, where that differs.
  Edits unpin(std::initializer_list<const char*> paths) const;
  /// The examined stage after edits, under a driver. Nothing if the edits do not compile.
  std::optional<Trial> tryEdits(const Edits& edits, const SharedDriver& driver,
                                int episodes = kBaselineEpisodes) const;

  RunFolder folder;
  RunStatus status;
  MetricTable metrics;
  Recipe recipe;
  Recipe unpinned;  ///< with no training settings but the algorithm and the team
  Policies best;
  int stageIndex = 0;
  std::shared_ptr<const Stage> stage;  ///< the one that training is stuck in, or else that validates
  Node document;                       ///< as that stage has it
  Trial::Setup setup;
  SharedDriver policyDriver;
  Trial policy;
  Trial straight;                ///< at random, for a vehicle that has no rule for steering
  std::optional<Trial> planner;  ///< if it can drive the vehicle, and the run has not learned its task
  int agent = 0;
};

/// "17 of 20".
inline std::string countOf(const Trial& some, const Trial& all) {
  return fmt::format("{} of {}", some.size(), all.size());
}

inline std::string asPercent(double share) {
  return fmt::format("{:.0f}%", 100 * share);
}

}  // namespace pilotage
