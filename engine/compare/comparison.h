#pragma once

#include "compare/measure.h"
#include "compare/statistics.h"

namespace pilotage {

/// Runs that differ only in their seed. A seed that was run twice counts once.
struct Group {
  /// Each is named by what sets it apart from the others, and they come in the order of their first runs.
  static std::vector<Group> of(const RunRecords& runs);

  /// Of the runs that have one.
  std::vector<double> scores(const Measure& measure) const;

  std::string name;
  RunRecords runs;
};

/// A group's curve: at each point, the interquartile mean of the runs that have got so far.
struct Band {
  struct Point {
    double x = 0;
    Estimate estimate;
    int seeds = 0;
  };

  /// `against` and `metric` are columns of the metrics.
  static Band of(const Group& group, const std::string& against, const std::string& metric);

  std::string name;
  std::vector<Point> points;
};

/// One row for each group.
struct ScoreTable {
  struct Row {
    std::string name;
    std::vector<double> scores;
    std::optional<Estimate> mean;
    /// The chance that a seed does better than one of the baseline.
    std::optional<Estimate> improvement;
  };

  static ScoreTable of(const std::vector<Group>& groups, const Measure& measure, size_t baseline = 0);

  Measure measure;
  size_t baseline = 0;
  std::vector<Row> rows;
};

/// The columns of the runs' metrics that can be drawn, the most telling first.
std::vector<std::string> metricsOf(const RunRecords& runs);

}  // namespace pilotage
