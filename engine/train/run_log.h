#pragma once

#include "train/run_folder.h"

namespace pilotage {

/// Writes a run's metrics, alike to metrics.csv and to TensorBoard's events.
class RunLog {
 public:
  explicit RunLog(RunFolder folder) : folder_(std::move(folder)) {}

  /// Drops the rows after `lastStep`, and goes on under these columns.
  void restart(std::vector<std::string> columns, int64_t lastStep);
  void append(const MetricRow& row) const;
  /// Returns once the rows so far would survive a power cut.
  void flush() const;

 private:
  std::string eventOf(const MetricRow& row) const;

  RunFolder folder_;
  std::vector<std::string> columns_;
  fs::path eventFile_;
  double began_ = 0;  // s since 1970, had the run never paused
};

}  // namespace pilotage
