#pragma once

#include <functional>
#include <string>
#include <vector>

namespace pilotage {

/// Does work that paints as the studio would, but into files.
void withoutDisplay(const std::function<void()>& work);

/// Opens the window on a scenario, a run, or the gallery if `target` is empty. Returns the exit status.
int runStudio(char* program, const std::string& target, const std::vector<std::string>& overrides);

}  // namespace pilotage
