#pragma once

#include "compare/sweep.h"

namespace pilotage {

/// The program and the sweep's folder must be at the same paths on the cluster's nodes.
struct SlurmRequest {
  fs::path program;
  std::string device;
  std::vector<std::string> options;          ///< for sbatch, such as --partition=short
  std::vector<std::string> reportArguments;  ///< with which the program reports, once every task has ended
};

/// A batch script whose array tasks are the sweep's. All paths in it are quoted.
std::string slurmScript(const Sweep& sweep, const SlurmRequest& request);

/// Submits the missing tasks as a job array, and the report after it. Returns the array's job number. Throws
/// InputError if there is no sbatch, if it refuses, or if the sweep's earlier array has not ended.
std::string submitToSlurm(const Sweep& sweep, const SlurmRequest& request);

}  // namespace pilotage
