#pragma once

#include <vector>

#include "base/files.h"

namespace pilotage {

/// Lists the files that this thread reads with `readFile` for as long as it lives, so that what a piece of work
/// depends on need not be worked out a second time. Logs may be nested.
class ReadLog {
 public:
  ReadLog();
  ReadLog(const ReadLog&) = delete;
  ~ReadLog();

  /// Adds to every log of this thread; for a file that is read in another way.
  static void note(const fs::path& file);

  /// Whether that file was read, by any of its names.
  bool holds(const fs::path& file) const;

 private:
  ReadLog* outer_;
  std::vector<fs::path> files_;
};

}  // namespace pilotage
