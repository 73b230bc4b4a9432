#include "train/policy_driver.h"

#include <fmt/format.h>

#include "learn/actor.h"

namespace pilotage {
namespace {

static_assert(Driver::kMaxWorlds <= kWorldsPerDecision);

class PolicyDriver : public Driver {
 public:
  explicit PolicyDriver(const std::shared_ptr<const Policy>& policy)
      : actor_(policy), worldSize_(size_t(policy->spaces.agents) * policy->spaces.observationSize()) {}

  void act(std::span<const World* const> worlds, std::span<float> actions) override {
    observations_.resize(worlds.size() * worldSize_);
    for (size_t i = 0; i < worlds.size(); ++i) {
      if (worlds[i] == nullptr) continue;
      if (worlds[i]->state().steps == 0) actor_.forget(i);
      worlds[i]->observe(std::span(observations_).subspan(i * worldSize_, worldSize_));
    }
    actor_.act(observations_, actions);
  }

  std::vector<Thought> thoughts() override { return actor_.thoughts(); }

  void takeOverFrom(const Driver& other) override {
    if (const auto* earlier = dynamic_cast<const PolicyDriver*>(&other)) actor_.rememberAs(earlier->actor_);
  }

 private:
  Actor actor_;
  size_t worldSize_;
  std::vector<float> observations_;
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

DriverFactory policyDrivers(std::shared_ptr<const Policy> policy, const Stage& stage) {
  requireFit(*policy, stage.spaces);
  if (policy->spaces.agents != stage.spaces.agents) {
    auto resized = std::make_shared<Policy>(*policy);
    resized->spaces.agents = stage.spaces.agents;
    policy = resized;
  }
  return [policy] { return std::make_unique<PolicyDriver>(policy); };
}

}  // namespace pilotage
