#pragma once

#include <chrono>
#include <memory>
#include <utility>

#include "config/run_scenario.h"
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

    int threads = 0;    ///< 0: all cores
    Policies policies;  ///< to start from, if there are any
    Journal script;     ///< steering to do at its steps
    std::string device = kCpu;
    Demonstrations demonstrations;  ///< in place of asking `training.teacher` for them
  };
  struct Resume {
    int threads = 0;     ///< 0: as before
    int64_t steps = 0;   ///< the new end, before which it does not stop by itself; 0: as planned
    std::string device;  ///< empty: as before if this computer has it, and else the CPU
  };

  /// Throws InputError if the folder holds a run, or files that a run would overwrite.
  static std::unique_ptr<Run> start(Recipe recipe, const RunFolder& folder, const Start& options);
  /// Goes on from the last checkpoint, and drops the metrics written after it. A change to `scenario.yaml` becomes
  /// an edit of the first round; if it cannot, this throws InputError.
  static std::unique_ptr<Run> resume(const RunFolder& folder, const Resume& options);

  /// One round, with any steering that the user asks for. It checkpoints now and then, after steering, and at the
  /// end. An edit that fails is refused or taken back, with a notice, and the run goes on from the checkpoint
  /// before the failure. After an exception the run must not be used again; its last checkpoint stays as it was.
  RoundReport advance(Journal steering = {});
  void checkpoint();

  bool finished() const { return trainer_->finished(); }
  RunStatus status() const;
  const Recipe& recipe() const { return trainer_->recipe(); }
  const RunFolder& folder() const { return folder_; }
  const Journal& journal() const { return journal_; }
  /// What the user should know of how the run was resumed or edited, since the last call.
  std::vector<std::string> takeNotices() { return std::exchange(notices_, {}); }
  /// What the run chose or measured for itself, as "PATH=VALUE" overrides that would pin it.
  std::vector<std::string> choices() const;
  Policies policies() { return trainer_->learners().snapshot(); }

 private:
  using Clock = std::chrono::steady_clock;

  Run(RunFolder folder, int threads, std::string device);
  /// Makes the trainer as the last checkpoint has it, or a new one if there is none.
  void restore();
  void load(Archive& checkpoint);
  void makeTrainer(const Policies& start, const Archive* checkpoint);
  /// Throws InputError if none of them suits the scenario. Only a run that begins, and not from a policy, imitates.
  void teach(Demonstrations demonstrations, bool begins, bool fromPolicy);
  /// Step 0, at which a policy to start from is the best.
  void begin(bool fromPolicy);
  void takeHandEdit(const Node& edited);
  void admitEdits(Journal& steering);
  RoundReport playRound(const Journal& steering);
  /// The steering with which to go on from the last checkpoint, if an edit can be to blame for a failed round.
  std::optional<Journal> remedy(Journal steering, const std::runtime_error& failure);
  void keep(const RoundReport& report);

  fs::path milestoneFile(const std::string& cause) const;
  void writePolicy(const fs::path& file);

  RunFolder folder_;
  RunLock lock_;
  RunScenario scenario_;
  RunLog log_;
  std::string device_;
  Workers workers_;
  Recipe firstRecipe_;  // before any edit
  std::unique_ptr<Trainer> trainer_;
  std::string scenarioText_;
  Journal journal_;
  Journal script_;
  Journal handEdit_;  // for the next round
  std::vector<std::string> notices_;
  double seconds_ = 0;  // spent training, without pauses
  double secondsAtCheckpoint_ = 0;
  int64_t stepsAtCheckpoint_ = -1;
};

}  // namespace pilotage
