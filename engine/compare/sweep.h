#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <map>

#include "compare/sweep_plan.h"
#include "train/run_folder.h"
#include "train/run_lock.h"

namespace pilotage {

/// A folder of runs, one for each setting and seed. Each is a numbered task that any process may take on, and all
/// that it needs is in the folder.
class Sweep {
 public:
  /// What a task runs on.
  struct Means {
    int threads = 0;
    std::string device;
  };

  static constexpr std::array kReportFiles{"report.html", "table.csv", "table.tex"};

  static bool isIn(const fs::path& folder);
  /// What a sweep there keeps, beside its tasks' files.
  static std::vector<fs::path> ownFilesIn(const fs::path& folder);
  /// Checks every setting, and gives a new sweep or the folder's own with the plan added, without writing anything.
  /// Throws InputError, also if a setting of the same name was run there with other values.
  static Sweep propose(const fs::path& folder, const SweepPlan& plan);
  /// Proposes and stores.
  static Sweep prepare(const fs::path& folder, const SweepPlan& plan);
  static Sweep open(const fs::path& folder);

  /// Where a sweep notes why that run of it failed.
  static fs::path failureFileOf(const RunFolder& run);
  static bool hasDiverged(const RunFolder& run);

  /// Makes the folder if need be. Throws InputError while the sweep is running.
  RunLock lock() const;
  /// Whether this is a proposal that differs from what the folder holds.
  bool needsStoring() const;
  void store(const RunLock& held) const;
  /// Undoes `store`, unless the sweep is new.
  void takeBack(const RunLock& held) const;

  const fs::path& folder() const { return folder_; }
  const std::string& title() const { return title_; }
  int tasks() const { return seeds_ * static_cast<int>(settings_.size()); }
  RunFolder run(int task) const;
  fs::path scenarioFile(int task) const { return scenarioOf(settings_[task % settings_.size()]); }
  fs::path failureFile(int task) const { return failureFileOf(run(task)); }
  const std::string& settingOf(int task) const { return settings_[task % settings_.size()].name; }
  std::string nameOf(int task) const;
  /// Trained and tested.
  bool done(int task) const;
  std::vector<int> missing() const;
  /// Why the task last failed; empty if it has not.
  std::string failure(int task) const;
  void noteFailure(int task, const std::string& cause) const;

  /// Starts or resumes a task's run, and tests it. Returns false if it stopped early, at a checkpoint.
  bool work(int task, const Means& means, const std::function<bool()>& stopWanted) const;

 private:
  struct Setting {
    std::string name;
    std::string folder;
  };

  void write() const;
  fs::path scenarioOf(const Setting& setting) const { return folder_ / setting.folder / "scenario.yaml"; }
  int64_t seedOf(int task) const { return firstSeed_ + task / std::ssize(settings_); }
  void test(const RunFolder& finished, int threads) const;

  fs::path folder_;
  std::string title_;
  int64_t firstSeed_ = 0;
  int seeds_ = 0;
  int episodes_ = 0;
  std::vector<Setting> settings_;
  std::vector<SweepTest> tests_;
  std::string earlierText_;                       // of sweep.json, when this was proposed
  std::map<fs::path, std::string> newScenarios_;  // that the folder lacked then
};

}  // namespace pilotage
