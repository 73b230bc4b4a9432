#pragma once

#include <array>
#include <functional>

#include "compare/sweep_plan.h"
#include "train/run_folder.h"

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
  /// Checks every setting, and makes the folder or adds to the sweep in it. Throws InputError, also if a setting of
  /// the same name was run there with other values.
  static Sweep prepare(const fs::path& folder, const SweepPlan& plan);
  static Sweep open(const fs::path& folder);

  const fs::path& folder() const { return folder_; }
  const std::string& title() const { return title_; }
  int tasks() const { return seeds_ * static_cast<int>(settings_.size()); }
  RunFolder run(int task) const;
  fs::path scenarioFile(int task) const { return scenarioOf(settings_[task % settings_.size()]); }
  fs::path failureFile(int task) const { return run(task).path().string() + ".failed.txt"; }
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
};

}  // namespace pilotage
