#pragma once

#include "base/read_log.h"
#include "commands/command.h"

namespace pilotage {

/// Keeps a command from writing over what it must not. Make one before reading anything: each file read from then
/// on, such as every file of an `extend` chain, counts as an input. Once the inputs are read, and before the work
/// starts, `claim` each output.
class Outputs {
 public:
  /// Adds `--force`, which every command that makes an `Outputs` needs.
  static void declare(CLI::App& command);

  explicit Outputs(const CLI::App& command) : force_(command.count("--force") > 0) {}

  /// For inputs that were not read with `readFile`, such as images.
  static void addInputs(const std::vector<fs::path>& files);

  /// Throws InputError if the file, by any of its names, is an input, an output claimed before, or a run's or a
  /// sweep's own; or, without `--force`, if it holds a scenario, a policy or a teacher's episodes. An empty name is
  /// an option left out.
  void claim(const fs::path& file);

 private:
  bool force_;
  ReadLog inputs_;
  std::vector<fs::path> claimed_;
};

/// Call before anything is opened: a file would otherwise take the place of a closed standard output.
void holdStandardOutput();
/// Throws if anything printed so far could not be written.
void flushStandardOutput();

}  // namespace pilotage
