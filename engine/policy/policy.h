#pragma once

#include <optional>
#include <span>
#include <vector>

#include <memory>
#include "base/spaces.h"
#include "policy/network_spec.h"

namespace pilotage {

/// Who decides for the vehicles of a team.
enum class TeamControl {
  Shared,  ///< one network, run for each vehicle
  Each,    ///< a network for each vehicle
  Joint,   ///< one network that sees and drives them all
};

/// A team as its networks see it: `groups` that decide apart, each of `members` vehicles.
struct TeamShape {
  TeamShape(const Spaces& spaces, TeamControl control)
      : groups(control == TeamControl::Joint ? 1 : spaces.agents),
        members(spaces.agents / groups),
        owners(control == TeamControl::Each ? groups : 1),
        inputs(members * spaces.observationSize()),
        actions(members * spaces.actionSize()) {}

  int groups;
  int members;
  int owners;   ///< sets of parameters: one for all groups, or one each
  int inputs;   ///< of one group
  int actions;  ///< of one group
};

/// How a network's outputs become the action that is taken when not exploring.
enum class Head {
  Scores,         ///< the discrete action with the highest output
  DuelingScores,  ///< the same, after a first output that is the state's value
  Squashed,       ///< the tanh of the first outputs, stretched over the controls' limits
  Clipped,        ///< the first outputs cut to ±1, stretched likewise
  Logits,         ///< as `Scores`, from a policy that explores by their softmax
};

inline bool picksAnAction(Head head) {
  return head != Head::Squashed && head != Head::Clipped;
}

/// The network that valued a policy's choices in training. Playing does not need it.
struct Critic {
  NetworkSpec network;            ///< what joins its input is the policy's memory, or else the action
  std::vector<float> parameters;  ///< [member of an ensemble, owner, parameter]
  double unit = 1;                ///< of reward, for each unit of its output
};

/// A trained policy as plain data. Snapshots are immutable, and any thread may play one.
struct Policy {
  TeamShape shape() const { return {spaces, team}; }

  Spaces spaces;
  TeamControl team = TeamControl::Shared;
  Head head = Head::Scores;
  NetworkSpec network;
  std::vector<float> parameters;  ///< [owner, parameter]
  /// Of a recurrent policy: updates a memory, which then joins the input of `network`.
  std::optional<NetworkSpec> cell;
  std::vector<float> cellParameters;
  std::optional<Critic> critic;
  double rewardUnit = 1;  ///< the scenario's reward for each unit of the reward that it learned from
};

/// One for each of a stage's groups that learn, in their order. Most scenarios have one.
using Policies = std::vector<std::shared_ptr<const Policy>>;

/// One group's best action: an index, or controls within ±1.
void greedyAction(Head head, std::span<const float> outputs, std::span<float> action);

/// Turns controls within ±1 into physical units, for any number of agents. Indices stay as they are.
void stretchActions(const Spaces& spaces, std::span<const float> unit, std::span<float> physical);

}  // namespace pilotage
