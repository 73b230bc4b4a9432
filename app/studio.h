#pragma once

#include <string>
#include <vector>

namespace pilotage {

/// Opens the window on a scenario, a run, or the gallery if `target` is empty. Returns the exit status.
int runStudio(char* program, const std::string& target, const std::vector<std::string>& overrides);

}  // namespace pilotage
