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

  int diverged() const;
  int unfinished() const;
  /// Such as "1 diverged, 2 unfinished"; empty if every run went to its end.
  std::string caveat() const;

  std::string name;
  RunRecords runs;
};

/// A group's curve: at each point, the interquartile mean of the runs that have got so far. One that
/// diverged has no success from then on.
struct Band {
  struct Point {
    double x = 0;
    double value = 0;
    /// The median's 95% interval, or from the lowest seed to the highest if they are too few for one.
    Interval spread;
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
    std::string caveat;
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
