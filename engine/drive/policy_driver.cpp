#include "drive/policy_driver.h"

#include <fmt/format.h>

#include "policy/actor.h"
#include "world/world.h"

namespace pilotage {
namespace {

static_assert(Driver::kMostTurns <= kWorldsPerDecision);

class PolicyDriver : public Driver {
 public:
  /// An actor for each group from the first, or one for whichever group it is asked about.
  explicit PolicyDriver(std::vector<Actor> actors) : actors_(std::move(actors)) {}

  void act(int group, std::span<const Turn> turns) const override {
    thread_local std::vector<float> observations;
    thread_local std::vector<float> actions;
    thread_local std::vector<float> memory;
    const Actor& actor = actors_[actors_.size() == 1 ? 0 : group];
    const AgentGroup& driven = turns[0].world->stage().groups[group];
    const size_t observed = driven.observationValues();
    observations.resize(turns.size() * observed);
    actions.resize(turns.size() * driven.actionValues());
    memory.resize(turns.size() * actor.shape().groups * actor.memorySize());
    for (size_t i = 0; i < turns.size(); ++i)
      turns[i].world->observe(group, std::span(observations).subspan(i * observed, observed));

    forEachMemory(actor, group, turns,
                  [&](std::vector<float>& kept, size_t first) { std::ranges::copy(kept, &memory[first]); });
    actor.act(observations, actions, memory, turns[0].readouts);
    forEachMemory(actor, group, turns, [&](std::vector<float>& kept, size_t first) {
      std::copy_n(&memory[first], kept.size(), kept.begin());
    });

    for (size_t i = 0; i < turns.size(); ++i)
      std::copy_n(&actions[i * driven.actionValues()], driven.actionValues(), turns[i].actions.begin());
  }

 private:
  /// With each network's memory, which the first vehicle that it drives keeps, and its place in the actor's array.
  template <class Visit>
  static void forEachMemory(const Actor& actor, int group, std::span<const Turn> turns, Visit visit) {
    size_t first = 0;
    for (const Turn& turn : turns) {
      const std::vector<int>& agents = turn.world->stage().groups[group].agents;
      for (size_t member = 0; actor.memorySize() > 0 && member < agents.size(); member += actor.shape().members) {
        std::vector<float>& kept = turn.world->memoryOf(agents[member]).recurrent;
        kept.resize(actor.memorySize());
        visit(kept, std::exchange(first, first + kept.size()));
      }
    }
  }

  std::vector<Actor> actors_;
};

}  // namespace

void requireFit(const Policy& policy, const Spaces& offered) {
  if (const std::string mismatch = describeMismatch(policy.spaces, offered); !mismatch.empty())
    throw InputError("the policy does not fit this scenario: " + mismatch);
  if (policy.spaces.agents != offered.agents && policy.team != TeamControl::Shared) {
    throw InputError(fmt::format(
        "the policy drives {} vehicles and the scenario has {}; only a shared policy suits a team of any size",
        policy.spaces.agents, offered.agents));
  }
}

void requireFit(const Policies& policies, const Stage& stage) {
  if (std::ssize(policies) != stage.learningGroupCount) {
    throw InputError(fmt::format("the policy drives {} kinds of vehicle, and in this scenario {} learn",
                                 policies.size(), stage.learningGroupCount));
  }
  for (size_t group = 0; group < policies.size(); ++group) requireFit(*policies[group], stage.groups[group].spaces);
}

SharedDriver policyDriver(const Policies& policies, const Stage& stage) {
  requireFit(policies, stage);
  std::vector<Actor> actors;
  for (size_t group = 0; group < policies.size(); ++group)
    actors.emplace_back(policies[group], stage.groups[group].spaces.agents);
  return std::make_shared<PolicyDriver>(std::move(actors));
}

SharedDriver frozenDriver(const std::shared_ptr<const Policy>& policy, const Spaces& spaces) {
  requireFit(*policy, spaces);
  return std::make_shared<PolicyDriver>(std::vector{Actor(policy, spaces.agents)});
}

}  // namespace pilotage
