#pragma once

#include <string>
#include <vector>

#include "base/files.h"
#include "config/run_scenario.h"
#include "train/curriculum.h"
#include "train/journal.h"
#include "train/metrics.h"
#include "train/stop_rule.h"

namespace pilotage {

/// What the user says of a run. Training never writes it.
struct RunLabel {
  std::string name;
  std::string notes;
};

/// Where a run stood at its last checkpoint.
struct RunStatus {
  bool finished() const { return ending != Ending::None; }
  /// A sentence on why it ended, if there is more to say than that its steps were used up.
  std::string whyItEnded() const;

  std::string scenario;
  uint32_t seed = 0;
  int threads = 0;
  int64_t steps = 0;
  int64_t plannedSteps = 0;
  double seconds = 0;
  int stage = 0;
  std::string stageName;
  double bestSuccessRate = -1;  ///< below 0 before the first validation
  std::vector<StageProgress> stages;
  bool held = false;
  std::string device;
  std::string precision;  ///< that the processor used
  bool diverged = false;  ///< after that checkpoint
  Ending ending = Ending::None;
  bool stopsByItself = false;  ///< so `plannedSteps` is only a limit
  bool hasLearned = true;      ///< false until the first update
};

/// As `status.json` and `--json` spell it.
std::string_view nameOf(Ending ending);

/// The files of a run. Nothing in them depends on where the folder is.
class RunFolder {
 public:
  explicit RunFolder(fs::path path) : path_(std::move(path)) {}

  /// Where runs go by default: $PILOTAGE_RUNS, or pilotage/runs in the user's data folder.
  static fs::path home();
  /// A folder in `home` that does not exist yet, named after the scenario and the time.
  static RunFolder fresh(const std::string& scenarioName);

  const fs::path& path() const { return path_; }
  fs::path scenarioFile() const { return path_ / "scenario.yaml"; }
  fs::path metricsFile() const { return path_ / "metrics.csv"; }
  fs::path journalFile() const { return path_ / "journal.jsonl"; }
  fs::path checkpointFile() const { return path_ / "checkpoint.safetensors"; }
  /// The one before it, kept until the run ends.
  fs::path earlierCheckpoint() const { return path_ / "checkpoint-earlier.safetensors"; }
  /// What a sweep measured of the best policy.
  fs::path testFile() const { return path_ / "test.json"; }
  fs::path startPolicy() const { return milestones() / "start.safetensors"; }
  /// The teacher's episodes, as the run began with them.
  fs::path demonstrations() const { return milestones() / "teacher.json"; }
  fs::path bestPolicy() const { return RunScenario(path_).bestPolicy(); }
  fs::path lastPolicy() const { return path_ / "last.safetensors"; }
  fs::path milestones() const { return path_ / "milestones"; }
  fs::path statusFile() const { return RunScenario(path_).statusFile(); }
  /// TensorBoard's, begun at that many seconds since 1970.
  fs::path eventFile(double time) const;
  std::vector<fs::path> eventFiles() const;

  /// Steering that is still to be repeated, in a rerun.
  fs::path scriptFile() const { return path_ / "script.jsonl"; }
  /// The status comes last, since a folder holds a run once it has one.
  std::vector<fs::path> ownFiles() const;

  bool holdsRun() const;
  /// Throws InputError if the folder holds no run, or one from a newer release.
  RunStatus readStatus() const;
  void writeStatus(const RunStatus& status) const;
  /// The name is the folder's until the user gives one.
  RunLabel readLabel() const;
  void writeLabel(const RunLabel& label) const;
  MetricTable readMetrics() const;
  /// The scenario as the last live edit left it, or as the run began.
  Node currentDocument() const;
  /// A new run in `home` that goes on from this one's last checkpoint.
  RunFolder fork() const;
  /// Deletes the run's own files, and the folder if nothing else is in it. Refuses while the run is training.
  void remove() const;

 private:
  fs::path labelFile() const { return path_ / "label.json"; }

  fs::path path_;
};

}  // namespace pilotage
