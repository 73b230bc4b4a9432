#pragma once

#include <unistd.h>

#include <fstream>

#include "base/files.h"

namespace pilotage {

/// A folder that lasts as long as the process.
class Scratch {
 public:
  Scratch() { fs::create_directories(path); }
  ~Scratch() { fs::remove_all(path); }

  void write(const std::string& name, std::string_view content) const {
    std::ofstream(path / name, std::ios::binary) << content;
  }

  const fs::path path = fs::temp_directory_path() / ("pilotage-fuzz-" + std::to_string(getpid()));
};

}  // namespace pilotage
