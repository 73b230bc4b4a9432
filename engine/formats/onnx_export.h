#pragma once

#include <string>

#include "policy/policy.h"
#include "world/stage.h"

namespace pilotage {

/// An ONNX model that turns raw observations into the policy's actions, without exploring. A row of its batch is
/// one vehicle if the team shares a policy, and otherwise the whole team. `stage` and its `group` give its step,
/// its sensors' geometry, the limits of its controls and its table of actions.
std::string exportOnnx(const Policy& policy, const Stage& stage, const AgentGroup& group);

/// How many vehicles a row of that model holds.
inline int vehiclesPerRow(const Policy& policy) {
  return policy.team == TeamControl::Shared ? 1 : policy.spaces.agents;
}

}  // namespace pilotage
