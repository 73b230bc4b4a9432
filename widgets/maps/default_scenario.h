#pragma once

namespace pilotage {

/// The shipped scenario that a map is imported into unless the user chooses another.
constexpr const char* kDefaultMapScenario = "mine";

}  // namespace pilotage
