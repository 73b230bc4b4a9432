#pragma once

#include "base/files.h"

namespace pilotage {

/// Keeps any other trainer out of a folder for as long as it lives: another thread, another process, or another
/// host that mounts the folder. The system lets go of it when the process dies.
class RunLock {
 public:
  /// The file that is locked. It stays behind after a kill, and then means nothing.
  static fs::path fileIn(const fs::path& folder) { return folder / ".pilotage-lock"; }

  /// Throws InputError if a trainer is there, or if the file system cannot tell.
  explicit RunLock(const fs::path& folder);
  RunLock(const RunLock&) = delete;
  ~RunLock();

 private:
  fs::path file_;
  int descriptor_ = -1;
};

}  // namespace pilotage
