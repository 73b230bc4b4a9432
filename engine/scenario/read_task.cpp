#include "scenario/read_task.h"

namespace pilotage {
namespace {

Outcome readEndRule(Section& section, Formulas& rules, SignalTable& signals) {
  rules.read(section, "when", "The formula that ends the vehicle's episode when it is not 0.", signals);
  if (section.name() == "timeout") section.error({}, "running out of steps is already called 'timeout'; rename it");
  return {section.name(), section.choice("result", {"failure", "success"}, "How the episode counts.") == 1,
          section.choice("at", {"any_step", "time_limit"}, "When the rule is judged.") == 1,
          section.choice("ends", {"vehicle", "team"}, "Whose episode it ends.") == 1};
}

/// `prefix` goes before the names of its terms.
Rules readRules(Section& section, const std::string& prefix, const char* rewardsHelp, const char* endsHelp,
                Stage& stage) {
  Task& task = stage.task;
  Rules rules{.firstTerm = static_cast<int>(task.termNames.size()),
              .firstOutcome = static_cast<int>(task.outcomes.size())};
  Section rewards = section.namedFormulas("rewards", rewardsHelp);
  for (const std::string& name : rewards.names()) {
    rules.terms.read(rewards, name, "A reward term.", stage.signals);
    task.termNames.push_back(prefix + name);
  }
  for (Section& rule : section.parts("ends", endsHelp))
    task.outcomes.push_back(readEndRule(rule, rules.ends, stage.signals));
  return rules;
}

void readOwnRules(Section& vehicle, const Rules& shared, VehicleSpec& kind, Stage& stage) {
  kind.rules = readRules(vehicle, kind.name + "/", "Reward terms of its own. With any, it gets none of the task's.",
                         "End rules of its own. With any, the task's do not apply to it.", stage);
  if (kind.rules.terms.size() == 0)
    std::tie(kind.rules.terms, kind.rules.firstTerm) = std::tie(shared.terms, shared.firstTerm);
  if (kind.rules.ends.size() == 0)
    std::tie(kind.rules.ends, kind.rules.firstOutcome) = std::tie(shared.ends, shared.firstOutcome);
}

}  // namespace

void readTask(Section& section, std::span<Section> vehicles, Stage& stage) {
  Task& task = stage.task;
  SignalTable& signals = stage.signals;
  task.step = section.number("step", 0.1, {1e-4, 100}, "s", "Time between decisions.");
  task.maxSteps = section.count("max_steps", 1000, {1, 1e7}, "Steps after which an episode is cut short.");
  task.frames = section.count("frames", 1, {1, 64}, "Frames stacked in one observation, oldest first.");
  task.useActions =
      section.flag("use_actions", true,
                   "Whether a policy picks from the vehicles' `actions`, if they have any, or sets the "
                   "controls. An algorithm that can do only one decides this itself.");
  task.sharedReward = section.flag("shared_reward", false, "Whether every vehicle gets its team's mean reward.");

  task.poolsKinds = section.flag(
      "pool_kinds", false,
      "Whether all kinds that learn are one group, as if they were one kind with every sensor and control of each. "
      "`maddpg` and `training.team: joint` decide this themselves.");
  const Rules shared = readRules(section, "", "Named formulas, whose sum is the reward of a step.",
                                 "Named rules that end an episode. The first that holds decides.", stage);
  for (size_t kind = 0; kind < stage.kinds.size(); ++kind)
    readOwnRules(vehicles[kind], shared, stage.kinds[kind], stage);
  task.outcomes.push_back({"timeout", false, true, false});
  Section report =
      section.namedFormulas("report", "Named formulas that `eval` reports, taken when each episode ends.");
  task.figureNames = report.names();
  for (const std::string& name : task.figureNames) task.figures.read(report, name, "A figure to report.", signals);
  if (auto emergency = section.optionalSection("emergency", "Marks steps for the second pool of a dual replay.")) {
    task.emergency.read(*emergency, "when", "The formula that is not 0 in an emergency.", signals);
  }
}

}  // namespace pilotage
