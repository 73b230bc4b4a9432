#pragma once

#include <chrono>
#include <memory>

#include "train/run_lock.h"
#include "train/run_log.h"
#include "train/trainer.h"

namespace pilotage {

/// A trainer that keeps its results in a run folder. The command line and the window drive the same one.
class Run {
 public:
  struct Start {
    /// What repeats a run: the policy that it started from, and what the user did to it. Empty if there is no run.
    static Start repeating(const RunFolder& folder);

    int threads = 0;                       ///< 0: all cores
    std::shared_ptr<const Policy> policy;  ///< to start from; may be null
    Journal script;                        ///< steering to do at its steps
    std::string device = kCpu;
  };
  struct Resume {
    int threads = 0;     ///< 0: as before
    int64_t steps = 0;   ///< the new end; 0: as planned
    std::string device;  ///< empty: as before if this computer has it, and else the CPU
  };

  /// Throws InputError if the folder holds a run, or files that a run would overwrite.
  static std::unique_ptr<Run> start(Recipe recipe, const RunFolder& folder, const Start& options);
  /// Goes on from the last checkpoint, and drops the metrics written after it.
  static std::unique_ptr<Run> resume(const RunFolder& folder, const Resume& options);

  /// One round, with any steering that the user asks for. It checkpoints now and then, after steering, and at the
  /// end. After an exception the run must not be used again; its last checkpoint stays as it was.
  RoundReport advance(Journal steering = {});
  void checkpoint();

  bool finished() const { return trainer_.finished(); }
  RunStatus status() const;
  const Recipe& recipe() const { return trainer_.recipe(); }
  const RunFolder& folder() const { return folder_; }
  const Journal& journal() const { return journal_; }
  /// What the user should know of how the run was resumed; mostly empty.
  const std::string& notice() const { return notice_; }
  std::shared_ptr<const Policy> policy() { return trainer_.learner().snapshot(); }

 private:
  using Clock = std::chrono::steady_clock;

  Run(Recipe recipe, RunFolder folder, int threads, std::string device);
  std::optional<Archive> readCheckpoint();
  void load(Archive& checkpoint);
  void restore();
  void keep(const RoundReport& report);
  fs::path milestoneFile(const std::string& cause) const;
  void writePolicy(const fs::path& file);

  RunFolder folder_;
  RunLock lock_;
  RunLog log_;
  std::string device_;
  Workers workers_;
  Trainer trainer_;
  std::string scenarioText_;
  Journal journal_;
  Journal script_;
  std::string notice_;
  double seconds_ = 0;  // spent training, without pauses
  double secondsAtCheckpoint_ = 0;
  int64_t stepsAtCheckpoint_ = -1;
};

}  // namespace pilotage
