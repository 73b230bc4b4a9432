#pragma once

#include <chrono>
#include <memory>

#include "train/run_folder.h"
#include "train/trainer.h"

namespace pilotage {

/// A trainer that keeps its results in a run folder. The command line and the window drive the same one.
class Run {
 public:
  struct Start {
    int threads = 0;                       ///< 0: all cores
    std::shared_ptr<const Policy> policy;  ///< to start from; may be null
  };
  struct Resume {
    int threads = 0;    ///< 0: as before
    int64_t steps = 0;  ///< the new end; 0: as planned
  };

  /// Throws InputError if the folder holds a run, or files that a run would overwrite.
  static std::unique_ptr<Run> start(Recipe recipe, const RunFolder& folder, const Start& options);
  /// Goes on from the last checkpoint, and drops the metrics written after it.
  static std::unique_ptr<Run> resume(const RunFolder& folder, const Resume& options);
  /// The policy that a run started from, or null.
  static std::shared_ptr<const Policy> startPolicy(const RunFolder& folder);

  /// One round. It checkpoints now and then, and at the end. After an exception the run must not be used again;
  /// its last checkpoint stays as it was.
  RoundReport advance();
  void checkpoint();

  bool finished() const { return trainer_.finished(); }
  RunStatus status() const;
  const Recipe& recipe() const { return recipe_; }
  const RunFolder& folder() const { return folder_; }
  std::vector<std::string> columns() const { return trainer_.columns(); }
  std::shared_ptr<const Policy> policy() { return trainer_.learner().snapshot(); }
  /// The entry for the stage change in `report`, if there was one.
  std::optional<JournalEntry> journalEntry(const RoundReport& report) const;

 private:
  using Clock = std::chrono::steady_clock;

  Run(Recipe recipe, RunFolder folder, int threads);
  void persist(const StateIo& io);
  void restore();
  void keep(const RoundReport& report);
  void writePolicy(const fs::path& file);

  RunFolder folder_;
  RunLock lock_;
  Recipe recipe_;
  std::string scenarioText_;
  Workers workers_;
  Trainer trainer_;
  double seconds_ = 0;  // spent training, without pauses
  double secondsAtCheckpoint_ = 0;
  int64_t stepsAtCheckpoint_ = -1;
  uint64_t metricsBytes_ = 0;
  uint64_t journalBytes_ = 0;
};

}  // namespace pilotage
