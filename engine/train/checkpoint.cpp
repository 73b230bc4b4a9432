#include "train/checkpoint.h"

#include <fmt/format.h>

#include "policy/safetensors.h"

namespace pilotage {
namespace {

constexpr FileKind kCheckpoint{"checkpoint", 2};

}  // namespace

std::optional<Archive> readCheckpoint(const RunFolder& folder, std::vector<std::string>& notices) {
  const auto read = [](const fs::path& file) {
    return parseSafetensors(readFile(file), file.string(), kCheckpoint);
  };
  const bool hasEarlier = fs::exists(folder.earlierCheckpoint());
  try {
    if (fs::exists(folder.checkpointFile())) return read(folder.checkpointFile());
  } catch (const DamagedFile& error) {
    if (!hasEarlier)
      throw InputError(
          fmt::format("{}; 'pilotage train {}' repeats the run", error.what(), folder.path().string()));
    notices.push_back(fmt::format("{}. The run goes on from the checkpoint before it.", error.what()));
    Archive earlier = read(folder.earlierCheckpoint());
    fs::remove(folder.checkpointFile());
    return earlier;
  }
  return hasEarlier ? std::optional(read(folder.earlierCheckpoint())) : std::nullopt;
}

void writeCheckpoint(const RunFolder& folder, const Archive& archive, bool last) {
  if (fs::exists(folder.checkpointFile())) fs::rename(folder.checkpointFile(), folder.earlierCheckpoint());
  writeSafetensors(folder.checkpointFile(), archive, kCheckpoint);
  if (last) fs::remove(folder.earlierCheckpoint());
}

}  // namespace pilotage
