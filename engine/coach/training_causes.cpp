#include <fmt/ranges.h>

#include "coach/causes.h"
#include "config/edits.h"
#include "config/yaml.h"
#include "drive/baselines.h"

namespace pilotage {
namespace {

/// The settings with which most runs that stall or collapse do better.
Edits steadySettings(const RunStudy& study) {
  Edits edits =
      study.unpin({"learning_rate", "decay_steps", "discount", "average_steps", "head_starts", "hidden", "batch"});
  const std::string& algorithm = study.recipe.algorithm.name;
  const Edits own =
      algorithm == "ppo"
          ? study.unpin({"ppo"})
          : study.unpin({"replay.size", "replay.n_step", "replay.hold_steps", "replay.steps_per_update",
                         "replay.target_rate", algorithm == "maddpg" ? "ddpg" : algorithm.c_str()});
  // Of a whole section, only what differs.
  const Edits present = assignmentsOf(*study.find("training"), "training");
  std::ranges::copy_if(own, std::back_inserter(edits),
                       [&](const std::string& edit) { return std::ranges::count(present, edit) == 0; });
  return edits;
}

std::string promotionPath(const RunStudy& study, int stage) {
  return "curriculum.stages." + study.recipe.scenario.stages[stage]->name + ".promote";
}

Edits usualPromotion(const RunStudy& study, int stage, double successRate) {
  return {fmt::format("{}={{success_rate: {:.2g}, return: none, steps: 0, window: 100}}",
                      promotionPath(study, stage), successRate)};
}

std::string describe(const StageRule& rule) {
  std::vector<std::string> parts;
  if (rule.successRate) parts.push_back(asPercent(*rule.successRate) + " success");
  if (rule.meanReturn) parts.push_back(fmt::format("a return of {:.3g}", *rule.meanReturn));
  if (rule.steps > 0 || parts.empty()) parts.push_back(fmt::format("{} steps", rule.steps));
  return fmt::format("{}", fmt::join(parts, " and "));
}

double meanReturnOf(const Trial& trial) {
  return trial.mean([](const WatchedEpisode& episode) { return episode.result.episodeReturn; });
}

/// Whether it has trained for so long that more of the same would hardly help.
bool hasHadItsChance(const RunStudy& study) {
  return study.status.ending == Ending::Flat || study.status.steps >= study.unpinned.plan.patience;
}

}  // namespace

Edits roomToLearn(const RunStudy& study) {
  if (study.recipe.plan.stopsByItself || study.recipe.plan.steps >= 2 * study.unpinned.plan.patience) return {};
  return {"training.stop.by_itself=true", fmt::format("training.steps={}", study.unpinned.plan.steps)};
}

MaybeAdvice endedInItsWarmUp(const RunStudy& study) {
  if (study.status.hasLearned || study.status.diverged) return std::nullopt;
  Edits edits = study.unpin({"replay.warmup_steps"});
  std::ranges::copy(roomToLearn(study), std::back_inserter(edits));
  return Advice{"warm_up", "The run has learned nothing, since it is still in its warm-up. Give it more steps.",
                fmt::format("It has made no update in its {} steps.", study.status.steps), edits};
}

MaybeAdvice aSettingIsFarOff(const RunStudy& study) {
  const LearnerSettings& own = study.recipe.algorithm.settings;
  const LearnerSettings& usual = study.unpinned.algorithm.settings;
  const auto advice = [&](const char* path, const std::string& fault) {
    const std::string whole = joinPath("training", path);
    return Advice{"setting",
                  fmt::format("{} is {}. Go back to the settings that follow from the scenario.", whole, fault),
                  fmt::format("It is {}, where this task suggests {}.", emitInline(*study.find(whole), false),
                              emitInline(*study.unpinned.scenario.resolved.findPath(whole), false)),
                  steadySettings(study)};
  };
  if (own.learningRate.start > 10 * usual.learningRate.start)
    return advice("learning_rate", "so high that learning is unstable");
  if (own.learningRate.start < usual.learningRate.start / 30)
    return advice("learning_rate", "so low that the policy hardly changes");
  // Where rewards show the way, a few steps of foresight can be enough.
  const bool needsForesight = own.discount < 0.85 || (study.vehicle().goal && !study.rewardShowsTheWay());
  if (needsForesight && 1 - own.discount > 8 * (1 - usual.discount))
    return advice("discount", "so low that the policy does not look as far as the goal");
  if (std::ranges::min(own.hidden) < 8) return advice("hidden", "too narrow a network");
  const auto* sac = std::get_if<SacSettings>(&study.recipe.algorithm.own);
  if (sac != nullptr && !own.rewardUnit && !sac->learnsEntropyWeight &&
      sac->entropyWeight > 30 * std::get<SacSettings>(study.unpinned.algorithm.own).entropyWeight)
    return advice("sac.entropy_weight", "so high that acting at random pays better than the task");
  return std::nullopt;
}

MaybeAdvice aStageIsNeverPassed(const RunStudy& study) {
  const std::vector<StageSchedule>& schedules = study.recipe.scenario.schedules;
  const int stage = study.stageIndex;
  if (stage != study.status.stage || study.status.held ||
      std::ranges::none_of(std::span(schedules).subspan(stage + 1), &StageSchedule::trained))
    return std::nullopt;
  const std::optional<StageRule>& rule = schedules[stage].promote;
  const StageProgress& progress = study.status.stages[stage];
  const double success = study.policy.successRate();
  // Where the policy fails the stage, that has a cause of its own; and a short stay shows nothing.
  const auto asksTooMuch = [&] {
    const double stepsOfAWindow =
        rule->window * study.policy.mean([](const WatchedEpisode& episode) { return episode.result.steps; });
    return rule->steps >= study.recipe.plan.steps || rule->meanReturn > meanReturnOf(study.policy) ||
           stepsOfAWindow > static_cast<double>(std::max(study.recipe.plan.steps, study.unpinned.plan.patience));
  };
  const bool outOfReach = !rule || (success >= kLearned && asksTooMuch());
  if (!outOfReach &&
      (success < 0.5 || (progress.steps < study.unpinned.plan.patience / 4 && study.status.ending != Ending::Flat)))
    return std::nullopt;
  return Advice{"stage_never_passed",
                fmt::format("The stage '{}' is never passed, so the later stages are never trained. {}",
                            study.stage->name, rule ? "Ask less of it." : "Give it a rule for promotion."),
                fmt::format("After {} steps there, the best policy has {} success and a return of {:.3g}{}.",
                            progress.steps, asPercent(success), meanReturnOf(study.policy),
                            rule ? ", and the rule asks for " + describe(*rule) : ""),
                usualPromotion(study, stage, outOfReach ? 0.8 : std::min(0.8, 0.8 * success))};
}

MaybeAdvice aStageIsPassedAtOnce(const RunStudy& study) {
  const Scenario& scenario = study.recipe.scenario;
  for (int stage = 0; stage < study.status.stage; ++stage) {
    const StageSchedule& schedule = scenario.schedules[stage];
    if (!schedule.trained || !schedule.promote ||
        schedule.promote->steps > study.recipe.algorithm.settings.replay.warmupSteps)
      continue;
    const Trial chance = Trial::play(scenario.stages[stage], baselines().at("random"), 32, study.setup);
    const StageRule& rule = *schedule.promote;
    if (chance.successRate() < rule.successRate.value_or(0) ||
        meanReturnOf(chance) < rule.meanReturn.value_or(-kInfinity))
      continue;
    // A stage that only leads in another, as with Train on Failures, is meant to be left at once.
    if (std::ranges::any_of(scenario.schedules, [](const StageSchedule& other) { return !other.seeds.empty(); }))
      break;
    const bool isTrivial = chance.successRate() >= 0.8;
    return Advice{
        "stage_passed_at_once",
        fmt::format("The stage '{}' is passed at once, before it teaches anything. {}",
                    scenario.stages[stage]->name,
                    isTrivial ? "Make it harder, or leave it out." : "Ask more of it."),
        fmt::format("Random actions meet its rule of {}, with {} success. Training left it after {} steps.",
                    describe(rule), asPercent(chance.successRate()), study.status.stages[stage].steps),
        isTrivial ? Edits{"curriculum.stages." + scenario.stages[stage]->name + ".train=false"}
                  : usualPromotion(study, stage, 0.8)};
  }
  return std::nullopt;
}

MaybeAdvice learningCollapsed(const RunStudy& study) {
  constexpr double kFall = 0.4;
  const auto points = study.series("validation/success_rate");

  Edits edits = steadySettings(study);
  if (edits.empty())
    edits = {fmt::format("training.learning_rate={:.2g}", study.recipe.algorithm.settings.learningRate.start / 3)};
  if (study.status.diverged)
    return Advice{
        "collapse",
        "Learning has collapsed: a loss or a weight is no longer a number. Steadier settings should prevent that.",
        fmt::format("It diverged after its checkpoint of step {}.", study.status.steps), edits};
  if (points.size() < 3) return std::nullopt;
  const auto peak = std::ranges::max(points, {}, &std::pair<double, double>::second);
  if (std::max(points.back().second, points.end()[-2].second) > peak.second - kFall) return std::nullopt;
  return Advice{
      "collapse",
      "Learning has collapsed. The best policy is kept, and steadier settings would keep it from falling.",
      fmt::format("Validation had {} at step {:.0f}, and has {} at step {:.0f}.", asPercent(peak.second),
                  peak.first, asPercent(points.back().second), points.back().first),
      edits};
}

MaybeAdvice learningIsFlatOrUnfinished(const RunStudy& study) {
  constexpr double kLeastGain = 0.03;
  double early = 0;
  double all = 0;
  for (const auto& [step, success] : study.series("validation/success_rate")) {
    all = std::max(all, success);
    if (step <= 0.6 * static_cast<double>(study.status.steps)) early = all;
  }
  if (study.status.ending != Ending::Flat && (!hasHadItsChance(study) || all > early + kLeastGain)) {
    const Edits more{"training.stop.by_itself=true",
                     fmt::format("training.steps={}", std::max(study.unpinned.plan.steps, 4 * study.status.steps))};
    return Advice{"unfinished",
                  study.status.finished()
                      ? "Nothing seems wrong: the run was too short. Let it go on until it stops by itself."
                      : "Nothing seems wrong, and the run has not finished. Let it go on.",
                  fmt::format("It has trained for {} steps, and its best validation is {}.", study.status.steps,
                              asPercent(all)),
                  study.status.finished() ? more : Edits()};
  }
  Edits edits = steadySettings(study);
  std::string remedy = "Go back to the settings that follow from the scenario.";
  if (edits.empty() && study.planner && study.planner->successRate() >= kLearned &&
      study.recipe.algorithm.settings.teacher.source.empty()) {
    edits = {"training.teacher.source=planner", "training.teacher.episodes=100"};
    remedy = "The planner can do the task, so let it teach.";
  }
  if (edits.empty()) remedy = "Add an easier first stage, or try Find Settings.";
  return Advice{"flat", "Learning has long been flat. " + remedy,
                fmt::format("The best validation was {} after 60% of its {} steps, and is {} now.",
                            asPercent(early), study.status.steps, asPercent(all)),
                edits};
}

}  // namespace pilotage
