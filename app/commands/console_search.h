#pragma once

#include "commands/console_sweep.h"

namespace pilotage {

/// `sweep --find`: searches for that many seconds, and writes the settings into the scenario's file, or into a new
/// one that extends it if `options.out` names one.
void findSettingsOnConsole(const CLI::App& command, const std::string& scenario, double seconds,
                           const SweepOptions& options);

}  // namespace pilotage
