#pragma once

namespace pilotage {

/// From now on SIGINT, SIGTERM and SIGHUP ask the program to stop, instead of ending it.
void catchStopSignals();
bool stopRequested();

}  // namespace pilotage
