#pragma once

#include <string>
#include <vector>

namespace pilotage {

/// One value for each column; NaN where nothing was measured.
using MetricRow = std::vector<double>;

/// The content of a run's metrics.csv. The first column is the step.
struct MetricTable {
  /// A last line that is not whole is left out.
  static MetricTable parse(std::string_view csv);
  static std::string headerLine(const std::vector<std::string>& columns);
  static std::string rowLine(const MetricRow& row);

  /// -1 if there is no such column.
  int column(std::string_view name) const;

  std::vector<std::string> columns;
  std::vector<MetricRow> rows;
};

}  // namespace pilotage
