#include "sim/task.h"

namespace pilotage {
namespace {

Outcome readEndRule(Section& section, Formulas& rules, SignalTable& signals) {
  rules.read(section, "when", "The formula that ends the vehicle's episode when it is not 0.", signals);
  if (section.name() == "timeout") section.error({}, "running out of steps is already called 'timeout'; rename it");
  return {section.name(), section.choice("result", {"failure", "success"}, "How the episode counts.") == 1,
          section.choice("at", {"any_step", "time_limit"}, "When the rule is judged.") == 1,
          section.choice("ends", {"vehicle", "team"}, "Whose episode it ends.") == 1};
}

}  // namespace

Task Task::read(Section& section, SignalTable& signals) {
  Task task;
  task.step = section.number("step", 0.1, {1e-4, 100}, "s", "Time between decisions.");
  task.maxSteps = section.count("max_steps", 1000, {1, 1e7}, "Steps after which an episode is cut short.");
  task.frames = section.count("frames", 1, {1, 64}, "Frames stacked in one observation, oldest first.");
  task.useActions =
      section.flag("use_actions", true,
                   "Whether a policy picks from the vehicles' `actions`, if they have any, or sets the "
                   "controls. An algorithm that can do only one decides this itself.");
  task.sharedReward = section.flag("shared_reward", false, "Whether every vehicle gets the team's mean reward.");

  Section rewards = section.namedFormulas("rewards", "Named formulas, whose sum is the reward of a step.");
  task.termNames = rewards.names();
  for (const std::string& name : task.termNames) task.terms.read(rewards, name, "A reward term.", signals);

  for (Section& rule : section.parts("ends", "Named rules that end an episode. The first that holds decides.")) {
    task.outcomes.push_back(readEndRule(rule, task.endRules, signals));
  }
  task.outcomes.push_back({"timeout", false, true, false});
  Section report =
      section.namedFormulas("report", "Named formulas that `eval` reports, taken when each episode ends.");
  task.figureNames = report.names();
  for (const std::string& name : task.figureNames) task.figures.read(report, name, "A figure to report.", signals);
  if (auto emergency = section.optionalSection("emergency", "Marks steps for the second pool of a dual replay.")) {
    task.emergency.read(*emergency, "when", "The formula that is not 0 in an emergency.", signals);
  }
  return task;
}

}  // namespace pilotage
