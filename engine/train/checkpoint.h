#pragma once

#include <optional>

#include "base/archive.h"
#include "train/run_folder.h"

namespace pilotage {

/// The run's newest checkpoint that is whole, if it has any. Adds to `notices` if that is not the newest of all.
/// Throws InputError if none is whole.
std::optional<Archive> readCheckpoint(const RunFolder& folder, std::vector<std::string>& notices);

/// Keeps the one before it, unless this is the last.
void writeCheckpoint(const RunFolder& folder, const Archive& archive, bool last);

}  // namespace pilotage
