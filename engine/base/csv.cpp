#include "base/csv.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <iomanip>
#include <sstream>

namespace pilotage {

std::string csvText(std::string_view text) {
  std::string cell = (text.find_first_of("=+-@\t\r") == 0 ? "'" : "") + std::string(text);
  if (cell.find_first_of(",\"\r\n") == std::string::npos) return cell;
  return (std::ostringstream() << std::quoted(cell, '"', '"')).str();
}

std::string csvNumber(double value) {
  if (std::isnan(value)) return {};
  return value == std::floor(value) && std::abs(value) < 1e15 ? fmt::format("{:.0f}", value)
                                                              : fmt::format("{:.7g}", value);
}

std::string csvLine(const std::vector<std::string>& cells) {
  return fmt::format("{}\n", fmt::join(cells, ","));
}

std::vector<std::string> splitCsvLine(std::string_view line) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') {
      quoted = !quoted;
      if (quoted && i > 0 && line[i - 1] == '"') cells.back() += '"';
    } else if (line[i] == ',' && !quoted) {
      cells.emplace_back();
    } else if (line[i] != '\r') {
      cells.back() += line[i];
    }
  }
  return cells;
}

}  // namespace pilotage
