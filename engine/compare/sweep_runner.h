#pragma once

#include <deque>
#include <memory>

#include "compare/sweep.h"
#include "train/run_lock.h"

class QProcess;

namespace pilotage {

/// The arguments with which `pilotage` works on one task; its number follows them.
std::vector<std::string> taskArguments(const fs::path& sweep, const std::string& device);

/// Works off a sweep's missing tasks as processes on this computer. It needs no event loop.
class SweepRunner {
 public:
  /// `jobs` is the most that run at once; 0 means one for each core. Throws InputError if the sweep is running.
  SweepRunner(Sweep sweep, fs::path program, std::string device, int jobs);
  /// Stops, and waits for the checkpoints.
  ~SweepRunner();

  /// Takes in the processes that have ended, and starts others. Returns whether any is still running.
  bool poll();
  /// Starts no more, and asks the running ones to end at a checkpoint.
  void stop();

  const Sweep& sweep() const { return sweep_; }
  int done() const { return done_; }
  int failed() const { return failed_; }

 private:
  void start(int task);
  void collect(int task, QProcess& process);

  Sweep sweep_;
  RunLock lock_;
  fs::path program_;
  std::string device_;
  std::deque<int> waiting_;
  std::map<int, std::unique_ptr<QProcess>> running_;
  size_t jobs_;
  int done_;
  int failed_ = 0;
  bool stopped_ = false;
};

}  // namespace pilotage
