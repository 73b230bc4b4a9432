#pragma once

#include <string>

#include "learn/policy.h"

namespace pilotage {

/// An ONNX model that turns raw observations into the policy's actions, without exploring. A row of its batch is
/// one vehicle if the team shares a policy, and otherwise the whole team. `period` is the seconds between
/// decisions.
std::string exportOnnx(const Policy& policy, double period);

/// How many vehicles a row of that model holds.
inline int vehiclesPerRow(const Policy& policy) {
  return policy.team == TeamControl::Shared ? 1 : policy.spaces.agents;
}

}  // namespace pilotage
