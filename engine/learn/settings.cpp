#include "learn/settings.h"

namespace pilotage {

ReplaySettings ReplaySettings::read(Section& section) {
  ReplaySettings settings;
  settings.capacity = section.integer("size", 500'000, {100, 1e9}, "Steps that the replay holds.");
  settings.nStep =
      section.count("n_step", 3, {1, 100}, "Rewards summed before the value of the next state is used.");
  settings.warmupSteps =
      section.integer("warmup_steps", 5000, kAnySteps, "Steps of random actions before learning starts.");
  settings.stepsPerUpdate =
      section.number("steps_per_update", 32, {0.01, 1e6}, "", "Steps gathered for each update.");
  settings.afterEpisodes =
      section.choice("updates", {"every_step", "after_episode"},
                     "Whether updates are made as they fall due, or saved up until an episode ends.") == 1;
  settings.targetRate =
      section.number("target_rate", 0.01, {1e-6, 1}, "", "Share by which target networks follow at each update.");
  settings.mirror = section.flag(
      "mirror", false, "Reflects half of the samples from left to right. Only for tasks that are symmetric.");
  return settings;
}

LearnerSettings LearnerSettings::read(Section& training) {
  LearnerSettings settings;
  settings.worlds = training.count("worlds", 64, {1, 4096}, "Worlds stepped together.");
  settings.batch = training.count("batch", 256, {1, 65536}, "Samples in an update.");
  settings.discount = training.number("discount", 0.99, {0, 1}, "", "What a reward one step later is worth.");
  const double rate = training.number("learning_rate", 0.001, {0, 1e30}, "", "Adam's step size at the start.");
  const double finalShare =
      training.number("decay_to", 0.1, {0, 1}, "", "Share of it that is left after `decay_steps`.");
  settings.learningRate = {rate, rate * finalShare,
                           training.integer("decay_steps", 0, kAnySteps, "Steps over which it falls; 0 keeps it.")};
  settings.maxGradientNorm = training.number("max_gradient_norm", 0, {0, 1e9}, "",
                                             "Longer gradients are shortened to this; 0 for no limit.");
  settings.hidden = training.counts("hidden", {128, 128}, {1, 4096}, "Widths of the hidden layers.");
  if (settings.hidden.empty() || settings.hidden.size() > 16) training.error("hidden", "give from 1 to 16 widths");
  settings.activation = training.choice("activation", {"relu", "tanh"}, "After each hidden layer.") == 0
                            ? Activation::Relu
                            : Activation::Tanh;
  settings.team = static_cast<TeamControl>(
      training.choice("team", {"shared", "each", "joint"},
                      "One policy that every vehicle runs, one for each, or one that drives them all."));
  Section replay = training.section("replay", "For the algorithms that learn from stored steps.");
  settings.replay = ReplaySettings::read(replay);
  return settings;
}

std::vector<LayerSpec> LearnerSettings::layers(int outputs) const {
  std::vector<LayerSpec> specs;
  specs.reserve(hidden.size() + 1);
  for (const int width : hidden) specs.push_back({width, activation});
  specs.push_back({outputs});
  return specs;
}

}  // namespace pilotage
