#pragma once

#include "learn/lesson.h"
#include "scenario/recipe.h"
#include "train/demonstration.h"

namespace pilotage {

/// The episodes that `training.teacher` names: those of a file, or new ones by a driver. Throws InputError.
Demonstrations episodesOfTeacher(const Recipe& recipe, Workers& workers);

/// Demonstrations, played again with a scenario's own sensors and rewards.
struct Lessons {
  static Lessons from(const Demonstrations& demonstrations, const Scenario& scenario,
                      std::span<const double> rewardUnits);

  std::vector<Lesson> byGroup;
  int episodes = 0;  ///< that went as they were recorded
  int successes = 0;
  std::string fault;  ///< why one of the others was left out
};

}  // namespace pilotage
