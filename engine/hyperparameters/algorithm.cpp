#include "hyperparameters/algorithm.h"

#include <fmt/format.h>

#include <map>
#include "hyperparameters/memory_need.h"

namespace pilotage {

namespace {

struct AlgorithmEntry {
  std::string name;
  std::optional<bool> discrete;
};

const std::vector<AlgorithmEntry> kAlgorithms = {
    {"dqn", true}, {"sac", false}, {"ppo", std::nullopt}, {"ddpg", false}, {"maddpg", false}};

/// Every algorithm's section is read, so that one file can carry settings for several.
AlgorithmSettings readOwnSettings(Section& training, const std::string& name, const LearnerSettings& common) {
  Section dqn = training.section("dqn", "Double DQN, for discrete actions.");
  std::map<std::string, AlgorithmSettings> all{{"dqn", DqnSettings::read(dqn)}};
  Section sac = training.section("sac", "Soft actor-critic, for continuous controls.");
  all["sac"] = SacSettings::read(sac);
  Section ppo = training.section("ppo", "Proximal policy optimisation, for either kind of action.");
  all["ppo"] = PpoSettings::read(ppo, common.learningRate.steps);
  Section ddpg = training.section("ddpg", "DDPG and MADDPG, for continuous controls.");
  all["ddpg"] = all["maddpg"] = DdpgSettings::read(ddpg, name == "maddpg");
  return all.at(name);
}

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

Algorithm Algorithm::read(Section& training, bool hasTable) {
  std::vector<std::string> names{defaultName(hasTable)};  // a choice's first is its default
  for (const AlgorithmEntry& entry : kAlgorithms) {
    if (entry.name != names[0]) names.push_back(entry.name);
  }
  const std::string& name = names[training.choice(
      "algorithm", names,
      "How the policy learns. With a table of actions the default is `dqn`, and otherwise `sac`.")];
  Algorithm algorithm{name, LearnerSettings::read(training), {}};
  algorithm.own = readOwnSettings(training, name, algorithm.settings);
  return algorithm;
}

void Algorithm::check(const Spaces& spaces, const Section& training) const {
  checkActions(*std::ranges::find(kAlgorithms, name, &AlgorithmEntry::name), settings, spaces, training);
  checkMemory(*this, spaces, training);
  if (rollout() == 0 && settings.replay.mirror) checkMirror(spaces, training);
}

int Algorithm::rollout() const {
  const auto* ppo = std::get_if<PpoSettings>(&own);
  return ppo != nullptr ? ppo->rollout : 0;
}

int Algorithm::helpfulThreads(int cores) const {
  constexpr int kWorldsInATask = 8;
  constexpr int kRowsInATask = 128;
  constexpr int kMostThreads = 16;
  return std::min(cores, std::clamp(std::max(settings.worlds / kWorldsInATask, settings.batch / kRowsInATask), 2,
                                    kMostThreads));
}

int Algorithm::memory() const {
  const auto* ppo = std::get_if<PpoSettings>(&own);
  return ppo != nullptr ? ppo->memory : 0;
}

std::optional<bool> Algorithm::needsDiscrete(const std::string& name) {
  const auto found = std::ranges::find(kAlgorithms, name, &AlgorithmEntry::name);
  return found == kAlgorithms.end() ? std::nullopt : found->discrete;
}

}  // namespace pilotage
