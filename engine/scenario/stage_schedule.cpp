#include "scenario/stage_schedule.h"

#include "world/episode.h"

namespace pilotage {

StageRule StageRule::read(Section& section, bool promotes) {
  StageRule rule;
  const std::string side = promotes ? " at least this." : " below this.";
  rule.successRate = section.optionalNumber("success_rate", {0, 1}, "", "The share of successes is" + side);
  rule.meanReturn = section.optionalNumber("return", {}, "", "The mean return is" + side);
  rule.steps = section.integer("steps", 0, {0, 1e12}, "At least this many steps were spent in the stage.");
  rule.window = section.count("window", 100, {1, 1e6}, "How many of the stage's latest episodes are measured.");
  if (!section.has("success_rate") && !section.has("return") && rule.steps == 0) {
    section.error({}, "the rule has no condition; give it 'success_rate', 'return' or 'steps'");
  }
  return rule;
}

StageSchedule StageSchedule::read(Section& section) {
  StageSchedule schedule;
  schedule.trained = section.flag("train", true, "False keeps the stage for validation or testing only.");
  if (auto rule = section.optionalSection("promote", "When training moves on to the next stage.")) {
    schedule.promote = StageRule::read(*rule, true);
  }
  if (auto rule = section.optionalSection("demote", "When training falls back to the stage before.")) {
    schedule.demote = StageRule::read(*rule, false);
  }
  if (auto episodes = section.optionalSection(
          "episodes", "Trains on these validation episodes alone, as Train on Failures does.")) {
    const int series = episodes->count("series", 0, {0, 2147483647}, "Which series they belong to.");
    for (const int number : episodes->counts("numbers", {}, {0, 2147483647}, "Their places in it.")) {
      schedule.seeds.push_back(episodeSeed(EpisodeUse::Validation, series, number));
    }
  }
  schedule.mix =
      section.number("mix", 0, {0, 0.95}, "", "Share of episodes drawn from earlier stages, on entering.");
  schedule.fadeSteps =
      section.integer("fade_steps", 0, {0, 1e12}, "Steps over which that share falls to 0; 0 keeps it.");
  return schedule;
}

}  // namespace pilotage
