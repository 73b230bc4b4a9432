#pragma once

#include "base/archive.h"
#include "base/error.h"
#include "base/files.h"

namespace pilotage {

/// A file is not as it was written.
class DamagedFile : public InputError {
 public:
  using InputError::InputError;
};

/// What a file is, and the newest version of that format which this release reads and writes.
struct FileKind {
  const char* name;
  int version;
};

/// Writes atomically, with the kind, the release and a CRC-32 of the whole file in the metadata.
void writeSafetensors(const fs::path& path, const Archive& archive, FileKind kind);

/// Throws InputError if the content is damaged, of another kind, or from a newer release. `name` is for messages.
Archive parseSafetensors(std::string content, const std::string& name, FileKind kind);

}  // namespace pilotage
