#include "learn/algorithm.h"

#include <fmt/format.h>

#include "learn/memory_need.h"

namespace pilotage {

LearnerFactory readDqn(Section& section);
LearnerFactory readSac(Section& section);
LearnerFactory readPpo(Section& section);
LearnerFactory readDdpg(Section& section, bool centralCritic);

namespace {

struct AlgorithmEntry {
  std::string name;
  std::string section;  // of its own settings
  std::string help;
  LearnerFactory (*read)(Section&);
  std::optional<bool> discrete;
};

const std::vector<AlgorithmEntry> kAlgorithms = {
    {"dqn", "dqn", "Double DQN, for discrete actions.", readDqn, true},
    {"sac", "sac", "Soft actor-critic, for continuous controls.", readSac, false},
    {"ppo", "ppo", "Proximal policy optimisation, for either kind of action.", readPpo, std::nullopt},
    {"ddpg", "ddpg", "DDPG and MADDPG, for continuous controls.", [](Section& own) { return readDdpg(own, false); },
     false},
    {"maddpg", "ddpg", "DDPG and MADDPG, for continuous controls.",
     [](Section& own) { return readDdpg(own, true); }, false},
};

void checkActions(const AlgorithmEntry& entry, const LearnerSettings& settings, const Spaces& spaces,
                  const Section& training) {
  if (entry.discrete == true && !spaces.discrete()) {
    training.error("algorithm",
                   fmt::format("{} chooses among discrete actions, and there are none; add a table under "
                               "the vehicle's 'actions', or choose another algorithm",
                               entry.name));
  }
  if (spaces.discrete() && spaces.agents > 1 && settings.team == TeamControl::Joint) {
    training.error("team",
                   "one policy cannot pick a discrete action for every vehicle at once; use 'shared' or 'each'");
  }
}

void checkMirror(const Spaces& spaces, const Section& training) {
  for (const Segment& segment : spaces.segments) {
    if (segment.mirror != Mirror::Unknown) continue;
    training.error("replay.mirror", fmt::format("the sensor '{}' has no mirror image; set this to false, or give a "
                                                "formula sensor 'mirrored: same' or 'negated'",
                                                segment.name));
  }
  for (const Control& control : spaces.controls) {
    if (control.mirror != Mirror::Unknown && (control.mirror != Mirror::Negated || control.low == -control.high))
      continue;
    training.error(
        "replay.mirror",
        fmt::format(
            "the control '{}' has no mirror image; set this to false, or give it 'mirrored' and even limits",
            control.name));
  }
  for (int action = 0; action < std::ssize(spaces.actions); ++action) {
    if (spaces.mirroredAction(action) >= 0) continue;
    training.error("replay.mirror",
                   fmt::format("the action '{}' has no mirror image; add one, or set this to false",
                               spaces.actions[action].name));
  }
}

}  // namespace

Algorithm Algorithm::read(Section& training, const Spaces* spaces) {
  std::vector<std::string> names;
  names.reserve(kAlgorithms.size());
  for (const AlgorithmEntry& entry : kAlgorithms) names.push_back(entry.name);
  if (spaces != nullptr && !spaces->discrete()) std::swap(names[0], names[1]);
  const int choice = training.choice("algorithm", names,
                                     "How the policy learns. Without a table of actions the default is `sac`.");
  const AlgorithmEntry& chosen = *std::ranges::find(kAlgorithms, names[choice], &AlgorithmEntry::name);
  Algorithm algorithm{chosen.name, LearnerSettings::read(training), {}};
  // Every algorithm's section is checked, so that one file can carry settings for several.
  for (const AlgorithmEntry& entry : kAlgorithms) {
    const bool first = &*std::ranges::find(kAlgorithms, entry.section, &AlgorithmEntry::section) == &entry;
    if (entry.section == chosen.section ? &entry != &chosen : !first) continue;
    Section own = training.section(entry.section, entry.help);
    LearnerFactory factory = entry.read(own);
    if (&entry == &chosen) algorithm.factory = std::move(factory);
  }
  if (spaces == nullptr || hasErrors(training.problems())) return algorithm;
  checkActions(chosen, algorithm.settings, *spaces, training);
  checkMemory(algorithm, *spaces, training);
  if (algorithm.factory.rollout == 0 && algorithm.settings.replay.mirror) checkMirror(*spaces, training);
  return algorithm;
}

std::optional<bool> Algorithm::needsDiscrete(const std::string& name) {
  const auto found = std::ranges::find(kAlgorithms, name, &AlgorithmEntry::name);
  return found == kAlgorithms.end() ? std::nullopt : found->discrete;
}

}  // namespace pilotage
