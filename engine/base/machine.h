#pragma once

#include <optional>

#include "base/files.h"

namespace pilotage {

/// What a container or a batch job allows this process: the tightest of its control group and those above it.
struct CgroupLimits {
  /// `root` stands for `/`. It reads both versions of cgroups, where systemd, Docker and Slurm mount them.
  static CgroupLimits read(const fs::path& root = "/");

  std::optional<double> cores;
  std::optional<double> bytes;
};

/// Whole cores that this process can keep busy, and at least one.
int availableCores();
/// In bytes.
double availableMemory();

}  // namespace pilotage
