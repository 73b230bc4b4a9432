#pragma once

#include <string>
#include <vector>

namespace pilotage {

class Take;

/// Writes a video or a picture as the studio would. Ctrl-C cancels it.
void recordWithoutDisplay(const Take& take, const std::string& file);

/// Opens the window on a scenario, a run, or the gallery if `target` is empty. Returns the exit status.
int runStudio(char* program, const std::string& target, const std::vector<std::string>& overrides);

}  // namespace pilotage
