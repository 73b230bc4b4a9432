#pragma once

#include "commands/command.h"
#include "train/run.h"

namespace pilotage {

/// Trains until the run ends or a stop signal comes, with a progress bar on a terminal, then prints the result.
void trainOnConsole(const CLI::App& command, Run& run);

}  // namespace pilotage
