#pragma once

#include "base/files.h"

namespace pilotage {

/// Where writing to `path` ends up: absolute, and past every symbolic link, even one to a file yet to be made.
fs::path destinationOf(const fs::path& path);

/// Throws InputError if `path` is, or leads to, a file that some run or sweep keeps or will keep for itself. Other
/// names in their folders are free.
void refuseOwnFile(const fs::path& path);

}  // namespace pilotage
