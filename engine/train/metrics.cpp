#include "train/metrics.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/csv.h"

namespace pilotage {

MetricTable MetricTable::parse(std::string_view csv) {
  MetricTable table;
  for (size_t end = csv.find('\n'); end != std::string_view::npos;
       csv.remove_prefix(end + 1), end = csv.find('\n')) {
    std::vector<std::string> cells = splitCsvLine(csv.substr(0, end));
    if (table.columns.empty()) {
      table.columns = std::move(cells);
      continue;
    }
    MetricRow& row = table.rows.emplace_back(table.columns.size(), std::nan(""));
    for (size_t i = 0; i < std::min(row.size(), cells.size()); ++i) {
      std::from_chars(cells[i].data(), cells[i].data() + cells[i].size(), row[i]);
    }
  }
  return table;
}

std::string MetricTable::headerLine(const std::vector<std::string>& columns) {
  std::vector<std::string> cells(columns.size());
  std::ranges::transform(columns, cells.begin(), csvText);
  return csvLine(cells);
}

std::string MetricTable::rowLine(const MetricRow& row) {
  std::vector<std::string> cells(row.size());
  std::ranges::transform(row, cells.begin(), csvNumber);
  return csvLine(cells);
}

int MetricTable::column(std::string_view name) const {
  const auto found = std::ranges::find(columns, name);
  return found == columns.end() ? -1 : static_cast<int>(found - columns.begin());
}

}  // namespace pilotage
