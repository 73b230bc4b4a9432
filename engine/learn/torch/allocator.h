#pragma once

namespace pilotage {

/// Sets up the process's memory for updates that free and allocate the same tensors without end.
void prepareAllocation();

}  // namespace pilotage
