#pragma once

#include "world/episode.h"
#include "world/state.h"

namespace pilotage {

struct EpisodeResult {
  const Outcome& outcome() const { return stage->task.outcomes[outcomeIndex]; }
  /// The outcome's name, with what was hit: "collision: rocks".
  std::string describe() const;

  std::shared_ptr<const Stage> stage;
  uint64_t seed = 0;
  int steps = 0;
  int outcomeIndex = 0;
  double episodeReturn = 0;            ///< the mean over the vehicles that learn, as are the terms and figures
  std::vector<double> terms;           ///< each reward term's part of the return
  std::vector<double> vehicleReturns;  ///< of those vehicles
  std::vector<double> figures;         ///< of the task's `report`
  int decidedBy = 0;                   ///< the agent whose outcome it is
  Hit hit;                             ///< by that one, if the episode failed with a contact
};

/// The outcome that a vehicle's own rules give for these signals, or -1 if it goes on.
int outcomeByRules(const Task& task, const Rules& rules, const std::vector<double>& signals);
/// Applies the end rules after a step. The episode ends once every vehicle that learns has finished.
void judge(WorldState& world);
/// Then pays each vehicle that took the step.
void pay(WorldState& world);
/// Of an episode that has ended, without its returns and figures.
EpisodeResult endingOf(const WorldState& world);
/// The same with them.
EpisodeResult resultOf(const WorldState& world);

}  // namespace pilotage
