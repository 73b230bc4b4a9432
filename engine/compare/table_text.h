#pragma once

#include "compare/comparison.h"

namespace pilotage {

/// Rows of plain text; the first is the header.
using Cells = std::vector<std::vector<std::string>>;

/// The table as people read it.
Cells cellsOf(const ScoreTable& table);

// In each of these, the cells' text stays text.
std::string asColumns(const Cells& cells);
std::string asHtml(const Cells& cells);
/// A `tabular` that needs no package.
std::string asLatex(const Cells& cells);
/// With numbers as numbers, and the names of each group's runs.
std::string asCsv(const ScoreTable& table, const std::vector<Group>& groups);

std::string htmlText(const std::string& text);

}  // namespace pilotage
