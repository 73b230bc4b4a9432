#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pilotage {

/// A cell of text, quoted where needed, and led by an apostrophe where a spreadsheet would run it as a formula.
std::string csvText(std::string_view text);
/// A cell for a number; empty for NaN.
std::string csvNumber(double value);
/// Joins cells that are already formatted, and ends the line.
std::string csvLine(const std::vector<std::string>& cells);
std::vector<std::string> splitCsvLine(std::string_view line);

}  // namespace pilotage
