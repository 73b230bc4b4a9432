#pragma once

#include "commands/command.h"
#include "compare/sweep_plan.h"
#include "widgets/compare/report.h"

namespace pilotage {

/// What `sweep` and `reproduce` have in common.
struct SweepOptions {
  void declare(CLI::App& command);

  std::string out;
  std::vector<std::string> overrides;
  int64_t seeds = 5;
  int64_t steps = 0;
  int64_t episodes = 0;
  int64_t jobs = 0;
  std::string device;
  bool slurm = false;
  std::vector<std::string> sbatch;
};

/// Runs what the sweep lacks, or submits it to Slurm, and prints the result. `study` names the claims, if there are
/// any. Throws, after the report, if a run failed.
void sweepOnConsole(const CLI::App& command, SweepPlan plan, const SweepOptions& options,
                    const std::string& study = {});

/// The shipped description of a study's comparison. Throws InputError.
Reproduction findReproduction(const std::string& study, bool preset);
/// None if `study` is empty.
std::vector<Claim> claimsOf(const std::string& study);

/// The table and any findings, with more keys for --json.
void printReport(const CLI::App& command, const Report& report, const std::string& lastLine,
                 Json json = Json::object());

}  // namespace pilotage
