#include "train/teacher.h"

#include <fmt/ranges.h>

#include "drive/baselines.h"
#include "judge/deployment.h"

namespace pilotage {
namespace {

std::vector<float> observationsOf(const World& world, int group) {
  std::vector<float> observations(world.stage().groups[group].observationValues());
  world.observe(group, observations);
  return observations;
}

StepBatch resultOfStep(const World& world, int group, double rewardUnit) {
  StepBatch result{.observations = observationsOf(world, group), .ended = {world.ended()}, .emergency = {0}};
  if (world.ended()) result.lastObservations = result.observations;
  for (const int agent : world.stage().groups[group].agents) {
    result.rewards.push_back(static_cast<float>(world.state().vehicles[agent].reward / rewardUnit));
    result.status.push_back(world.state().vehicles[agent].status);
  }
  return result;
}

/// By group. Throws if the episode cannot be played, or ends otherwise than it did.
std::vector<Lesson> playAgain(const Demonstration& shown, const Scenario& scenario,
                              std::span<const double> rewardUnits) {
  const bool hasStage = std::ranges::count(scenario.stages, shown.stage, &Stage::name) > 0;
  World world;
  world.reset(scenario.stage(hasStage ? shown.stage : ""), shown.seed);
  const Stage& stage = world.stage();
  if (shown.choices != choicesIn(stage))
    throw InputError(fmt::format("it was driven with {}, and here a policy has {}", fmt::join(shown.choices, ", "),
                                 fmt::join(choicesIn(stage), ", ")));
  std::vector<Lesson> lessons(stage.learningGroupCount);
  for (const std::vector<float>& actions : shown.actions) {
    if (actions.size() != stage.actionValues()) throw InputError("it has another number of vehicles");
    if (world.ended()) break;
    for (int group = 0; group < std::ssize(lessons); ++group) {
      const auto own =
          std::span(actions).subspan(stage.groups[group].firstAction, stage.groups[group].actionValues());
      lessons[group].push_back({observationsOf(world, group), {own.begin(), own.end()}, {}, shown.success});
    }
    world.step(actions);
    for (int group = 0; group < std::ssize(lessons); ++group)
      lessons[group].back().result = resultOfStep(world, group, rewardUnits[group]);
  }
  if (!world.ended() || world.result().outcome().success != shown.success)
    throw InputError(
        fmt::format("its actions do not end in '{}' here, so the world or the vehicle has changed", shown.outcome));
  return lessons;
}

}  // namespace

Demonstrations episodesOfTeacher(const Recipe& recipe, Workers& workers) {
  const TeacherSettings& teacher = recipe.algorithm.settings.teacher;
  if (teacher.source.empty()) return {};
  if (namesDemonstrations(teacher.source)) return readDemonstrations(teacher.source);
  const auto& stage = recipe.scenario.stage();
  const Deployment deployment = Deployment::make(
      teacher.source, baselines().contains(teacher.source) ? std::optional(recipe.scenario.resolved) : std::nullopt,
      {});
  return demonstrate(stage, deployment.driver(*stage), recipe.plan.seed, teacher.episodes, workers);
}

Lessons Lessons::from(const Demonstrations& demonstrations, const Scenario& scenario,
                      std::span<const double> rewardUnits) {
  Lessons lessons{std::vector<Lesson>(rewardUnits.size())};
  for (const Demonstration& shown : demonstrations) {
    try {
      std::vector<Lesson> played = playAgain(shown, scenario, rewardUnits);
      for (size_t group = 0; group < played.size(); ++group)
        std::ranges::move(played[group], std::back_inserter(lessons.byGroup[group]));
      ++lessons.episodes;
      lessons.successes += shown.success ? 1 : 0;
    } catch (const std::runtime_error& error) {
      lessons.fault = error.what();
    }
  }
  // With no success among them, as in a task that has none, all are examples.
  for (Lesson& lesson : lessons.byGroup) {
    for (TaughtStep& step : lesson) step.exemplary = step.exemplary || lessons.successes == 0;
  }
  return lessons;
}

}  // namespace pilotage
