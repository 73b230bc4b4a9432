#pragma once

#include <algorithm>
#include <map>
#include <memory>

#include "train/run_folder.h"

namespace pilotage {

/// How a run's best policy did in one of a sweep's tests.
struct TestResult {
  std::string name;
  int episodes = 0;
  double successRate = 0;
  double meanReturn = 0;
};

/// Empty unless the run was tested at its present length.
std::vector<TestResult> readTests(const RunFolder& folder, int64_t steps);
void writeTests(const RunFolder& folder, int64_t steps, const std::vector<TestResult>& tests);

/// What a comparison needs of a run, as it was when read.
struct RunRecord {
  /// Throws InputError.
  static RunRecord read(const RunFolder& folder);

  /// Stopped early, or still training.
  bool unfinished() const { return !diverged && !status.finished(); }
  /// The pairs of two columns, from the rows that have both.
  std::vector<std::pair<double, double>> series(const std::string& x, const std::string& y) const;

  fs::path folder;
  std::string name;
  RunStatus status;
  /// Every value of its scenario by path, but the seed; and under "steered", its name, if it was.
  std::map<std::string, std::string> settings;
  MetricTable metrics;
  std::vector<TestResult> tests;
  /// Its training broke down, and would again at the same step. It counts as a failure.
  bool diverged = false;
};

using RunRecords = std::vector<std::shared_ptr<const RunRecord>>;

/// Reads runs, and reads them again only once their files have changed.
class RunShelf {
 public:
  /// A sweep's folder stands for its runs. Throws InputError for a folder that is neither, or cannot be read.
  RunRecords read(const std::vector<fs::path>& folders);

 private:
  struct Kept {
    std::vector<fs::file_time_type> written;
    std::shared_ptr<const RunRecord> record;
  };

  std::map<fs::path, Kept> kept_;
};

}  // namespace pilotage
