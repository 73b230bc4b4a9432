#pragma once

#include "train/run_folder.h"

namespace pilotage {

/// Writes a run's metrics, alike to metrics.csv and to TensorBoard's events.
class RunLog {
 public:
  explicit RunLog(RunFolder folder) : folder_(std::move(folder)) {}

  /// Writes both afresh under these columns, with the rows up to `lastStep`.
  void rewrite(std::vector<std::string> columns, int64_t lastStep);
  void append(const MetricRow& row) const;

 private:
  std::string eventOf(const MetricRow& row) const;

  RunFolder folder_;
  std::vector<std::string> columns_;
  fs::path eventFile_;
  double began_ = 0;  // s since 1970, had the run never paused
};

}  // namespace pilotage
