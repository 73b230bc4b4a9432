#include "hyperparameters/algorithm_settings.h"

namespace pilotage {

DqnSettings DqnSettings::read(Section& section) {
  return {section.flag("double", true,
                       "The online network picks the next action and the target values it; false is plain DQN."),
          section.flag("dueling", true, "Splits Q into the state's value and each action's advantage."),
          {section.number("epsilon_start", 1, {0, 1}, "", "Chance of a random action at first."),
           section.number("epsilon_end", 0.02, {0, 1}, "", "Chance of a random action in the end."),
           section.integer("epsilon_steps", 100'000, {1, 1e12}, "Steps over which the chance falls.")}};
}

SacSettings SacSettings::read(Section& section) {
  return {
      section.number("entropy_weight", 0.05, {1e-8, 1e3}, "",
                     "What randomness is worth beside reward; the start if it is learned."),
      section.flag("learn_entropy_weight", true, "Adjusts the weight so that the policy keeps `target_entropy`."),
      section.number("target_entropy", -1, {-100, 1}, "nat", "For each control."),
      section.flag("value_network", false,
                   "Learns the state's value in a network with a target, as SAC first did."),
      section.count("actor_every", 1, {1, 100}, "Critic updates for each one of the actor."),
      CriticSettings::read(section, false)};
}

PpoSettings PpoSettings::read(Section& section, int64_t decaySteps) {
  PpoSettings own;
  own.rollout =
      section.count("rollout", 64, {1, 65536}, "Steps of each world that are gathered before learning from them.");
  own.epochs = section.count("epochs", 4, {1, 100}, "Passes over them.");
  own.clip =
      section.number("clip", 0.2, {0.001, 1}, "", "How far the ratio of new to old probability may usefully move.");
  own.lambda = section.number("lambda", 0.95, {0, 1}, "", "Of generalised advantage estimation.");
  const double entropy =
      section.number("entropy_weight", 0.01, {0, 100}, "", "What randomness is worth beside advantage, at first.");
  own.entropyWeight = {entropy,
                       entropy * section.number("entropy_decay_to", 0.1, {0, 1}, "",
                                                "Share of it that is left after `training.decay_steps`."),
                       decaySteps};
  own.deviation = section.number("deviation", 0.5, {0.001, 10}, "",
                                 "Of continuous actions at first, on controls scaled to ±1.");
  own.scalesRewards =
      section.flag("scale_rewards", true, "Divides rewards by the deviation of their discounted sums.");
  own.memory = section.count("memory", 0, {0, 4096}, "Size of a recurrent memory; 0 for none.");
  const int sequence =
      section.count("sequence", 16, {1, 1024}, "With a memory: the steps through which its gradient flows.");
  own.sequence = own.memory > 0 ? sequence : 1;
  if (own.rollout % own.sequence != 0)
    section.error("sequence", "the rollout must be a multiple of this; change either");
  return own;
}

DdpgSettings DdpgSettings::read(Section& section, bool centralCritic) {
  return {centralCritic,
          {section.number("noise_start", 0.3, {0, 10}, "",
                          "Deviation of the exploring noise at first, on controls scaled to ±1."),
           section.number("noise_end", 0.1, {0, 10}, "", "The same in the end."),
           section.integer("noise_steps", 200'000, {1, 1e12}, "Steps over which it changes.")},
          section.flag("twin_critics", false, "Trains two critics and trusts the lower value (TD3)."),
          section.count("actor_every", 1, {1, 100}, "Critic updates for each one of the actor (TD3 uses 2)."),
          section.number("target_noise", 0, {0, 10}, "", "Noise that smooths the target action (TD3 uses 0.2)."),
          CriticSettings::read(section, true)};
}

}  // namespace pilotage
