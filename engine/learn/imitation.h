#pragma once

#include "base/random.h"
#include "learn/hardware.h"
#include "learn/lesson.h"
#include "policy/policy.h"

namespace pilotage {

/// The policy with a new acting network of the same shape, fitted to the lesson's exemplary steps (behaviour
/// cloning). A recurrent policy learns to act on an empty memory, and to ignore what it remembers.
Policy imitated(Policy policy, const Lesson& lesson, Random& random, const Hardware& hardware);

/// The reverse of `stretchActions`.
std::vector<float> unitActionsOf(const Spaces& spaces, std::span<const float> physical);

}  // namespace pilotage
