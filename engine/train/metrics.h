#pragma once

#include <string>
#include <vector>

#include "base/archive.h"
#include "sim/scenario.h"
#include "sim/world.h"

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

/// Means over the episodes that ended since the last row: success, return, length, reward terms, outcomes, and in a
/// team each vehicle's return.
class EpisodeTally {
 public:
  explicit EpisodeTally(const Scenario& scenario);

  /// Adds the names that an edited scenario brings.
  void include(const Scenario& scenario);
  const std::vector<std::string>& names() const { return names_; }
  void add(const EpisodeResult& result);
  /// One mean for each name, and starts again.
  std::vector<double> take();
  void persist(const StateIo& io);

 private:
  size_t indexOf(const std::string& name);

  std::vector<std::string> names_{"success_rate", "return", "length"};
  std::vector<double> sums_;

  int64_t count_ = 0;
};

}  // namespace pilotage
