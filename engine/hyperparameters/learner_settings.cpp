#include "hyperparameters/learner_settings.h"

namespace pilotage {

namespace {

RecentSettings readRecent(Section section) {
  RecentSettings settings;
  settings.decay = section.number("decay", 0.99, {0.01, 1}, "",
                                  "A sample's chance is in proportion to this to the power of its age.");
  settings.ageInSteps = section.choice("age", {"episodes", "steps"}, "What age counts, over all worlds.") == 1;
  settings.exponent =
      section.number("exponent", 0.4, {0, 1}, "", "A sample weighs (1 / (fill * chance)) to this power.");
  settings.limit = section.number("limit", 10, {1.001, 1e9}, "",
                                  "A sample counts only if its weight is between 1 / limit and this.");
  settings.poolSize = section.integer("pool_size", 10'000, {1, 1e9}, "Steps in the second pool of `recent_dual`.");
  settings.poolShare =
      section.number("pool_share", 0.25, {0, 1}, "", "Share of each batch that comes from that pool.");
  settings.tolerance =
      section.number("tolerance", 0.2, {0, 2}, "",
                     "An action agrees with the policy if it is this near its mean, on controls scaled to ±1.");
  const int admits = section.choice("admits", {"agreeing", "emergency", "both"},
                                    "Which steps enter that pool. `task.emergency` says what an emergency is.");
  settings.admitsAgreeing = admits != 1;
  settings.admitsEmergencies = admits != 0;
  return settings;
}

CuriositySettings readCuriosity(Section section) {
  return {section.number("strength", 0, {0, 1e3}, "",
                         "The reward for each unit of prediction error, at most 1 a step; 0 turns it off."),
          section.count("width", 128, {1, 4096}, "Of the hidden layer in each of its three networks."),
          section.count("features", 32, {1, 4096}, "Size of the encoded observation."),
          section.count("batch", 512, {1, 65536}, "Steps for each of its updates."),
          section.number("learning_rate", 0.0003, {0, 1}, "", "Adam's step size for them.")};
}

PrioritySettings readPriority(Section section) {
  return {
      section.number("exponent", 0.6, {0, 1}, "", "A sample's chance is in proportion to its error to this power."),
      section.number("correction", 0.4, {0, 1}, "", "How far weights undo that bias; 1 undoes all of it.")};
}

TeacherSettings readTeacher(Section section) {
  return {
      section.text("source", "",
                   "A file of recorded episodes; or a baseline, a study's name, a policy file or a run folder, "
                   "which drives some."),
      section.count("episodes", kUsualDemonstrations, {1, kMostDemonstrations}, "How many a driver records."),
      section.number("share", 0.25, {0, 0.9}, "", "Of each batch from a replay, the share that comes from them.")};
}

}  // namespace

ReplaySettings ReplaySettings::read(Section& section) {
  ReplaySettings settings;
  settings.kind = static_cast<ReplayKind>(
      section.choice("kind", {"uniform", "recent", "recent_dual", "prioritised"}, "How batches are drawn."));
  settings.capacity = section.integer("size", 500'000, {100, 1e9}, "Steps that the replay holds.");
  settings.nStep =
      section.count("n_step", 3, {1, 100}, "Rewards summed before the value of the next state is used.");
  settings.warmupSteps =
      section.integer("warmup_steps", 5000, kAnySteps, "Steps of random actions before learning starts.");
  settings.holdSteps = section.count("hold_steps", 1, {1, 1000},
                                     "Steps for which each random action or noise is kept while exploring.");
  settings.stepsPerUpdate =
      section.number("steps_per_update", 32, {0.01, 1e6}, "", "Steps gathered for each update.");
  settings.afterEpisodes =
      section.choice("updates", {"every_step", "after_episode"},
                     "Whether updates are made as they fall due, or saved up until an episode ends.") == 1;
  settings.targetRate =
      section.number("target_rate", 0.01, {1e-6, 1}, "", "Share by which target networks follow at each update.");
  settings.mirror = section.flag(
      "mirror", false, "Reflects half of the samples from left to right. Only for tasks that are symmetric.");
  settings.recent = readRecent(section.section("recent", "For `recent` and `recent_dual`."));
  settings.priority = readPriority(section.section("prioritised", "For `prioritised`."));
  return settings;
}

LearnerSettings LearnerSettings::read(Section& training) {
  LearnerSettings settings;
  settings.worlds = training.count("worlds", 64, {1, 4096}, "Worlds stepped together.");
  settings.batch = training.count("batch", 256, {1, 65536}, "Samples in an update.");
  settings.discount = training.number("discount", 0.99, {0, 1}, "", "What a reward one step later is worth.");
  settings.rewardUnit = training.optionalNumber(
      "reward_unit", {1e-30, 1e30}, "",
      "Algorithms see each reward divided by this. Left out, a run measures what an episode can earn.");
  settings.headStarts = training.flag(
      "head_starts", false,
      "While few episodes succeed, some worlds start nearer the goal, and move back as they succeed.");
  const double rate = training.number("learning_rate", 0.001, {0, 1e30}, "", "Adam's step size at the start.");
  const double finalShare =
      training.number("decay_to", 0.1, {0, 1}, "", "Share of it that is left after `decay_steps`.");
  settings.learningRate = {rate, rate * finalShare,
                           training.integer("decay_steps", 0, kAnySteps, "Steps over which it falls; 0 keeps it.")};
  settings.averageSteps = training.integer(
      "average_steps", 0, kAnySteps,
      "The policy that is validated and kept is the mean of the weights over about these steps; 0 for the latest.");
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
  settings.precision = static_cast<Precision>(training.choice(
      "precision", {"float32", "bfloat16"},
      "Of the factors in an update's large products. A processor without bfloat16 keeps to float32."));
  Section replay = training.section("replay", "For the algorithms that learn from stored steps.");
  settings.replay = ReplaySettings::read(replay);
  settings.curiosity =
      readCuriosity(training.section("curiosity", "An intrinsic reward for surprising steps, for any algorithm."));
  settings.teacher = readTeacher(
      training.section("teacher", "Episodes that the policy imitates first, and goes on learning from."));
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
