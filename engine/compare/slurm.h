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

/// A batch script whose array index 0 is the sweep's task `firstTask`. All paths in it are quoted.
std::string slurmScript(const Sweep& sweep, const SlurmRequest& request, int firstTask = 0);

/// Throws InputError if jobs of the sweep are in Slurm's queue, or if Slurm cannot say. A computer without Slurm
/// has no queue.
void refuseWhileQueued(const Sweep& sweep);

/// Stores a proposed sweep, and submits its missing tasks as job arrays, and the report after them. Returns the
/// arrays' job numbers, joined by commas. Throws InputError if Slurm is missing or refuses, or as
/// `refuseWhileQueued`; the sweep is then as it was, unless some of its tasks were accepted.
std::string submitToSlurm(const Sweep& sweep, const SlurmRequest& request);

}  // namespace pilotage
