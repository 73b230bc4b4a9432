#include "compare/table_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QString>

#include "base/csv.h"

namespace pilotage {
namespace {

const std::string kNoInterval = "no interval (one seed)";

std::string latexText(const std::string& text) {
  // Square brackets and a star would be read as options of the line break before them.
  static const std::map<char, std::string> kSpecial{{'\\', "\\textbackslash{}"},
                                                    {'~', "\\textasciitilde{}"},
                                                    {'^', "\\textasciicircum{}"},
                                                    {'<', "\\textless{}"},
                                                    {'>', "\\textgreater{}"},
                                                    {'|', "\\textbar{}"},
                                                    {'[', "{[}"},
                                                    {']', "{]}"},
                                                    {'*', "{*}"},
                                                    {'\n', " "},
                                                    {'\r', " "}};
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("&%$#_{}").find(c) != std::string_view::npos) escaped += '\\';
    escaped += kSpecial.contains(c) ? kSpecial.at(c) : std::string(1, c);
  }
  return escaped;
}

std::string improvementText(const Estimate& chance) {
  return chance.interval
             ? fmt::format("{:.2f} ({:.2f} to {:.2f})", chance.value, chance.interval->low, chance.interval->high)
             : fmt::format("{:.2f}, {}", chance.value, kNoInterval);
}

std::string intervalText(const ScoreTable::Row& row, const Measure& measure) {
  if (!row.mean) return "";
  if (!row.mean->interval) return row.scores.size() == 1 ? kNoInterval : "no interval (no spread)";
  return measure.format(row.mean->interval->low) + " to " + measure.format(row.mean->interval->high);
}

}  // namespace

Cells cellsOf(const ScoreTable& table) {
  const Measure& measure = table.measure;
  Cells cells{{"Group", "Seeds", measure.label + " (IQM)", "95% interval", "P(improvement)"}};
  for (const ScoreTable::Row& row : table.rows) {
    cells.push_back({row.name,
                     std::to_string(row.scores.size()) + (row.caveat.empty() ? "" : " (" + row.caveat + ")"),
                     row.mean ? measure.format(row.mean->value) : "not yet", intervalText(row, measure),
                     row.improvement                       ? improvementText(*row.improvement)
                     : &row == &table.rows[table.baseline] ? "baseline"
                                                           : ""});
  }
  return cells;
}

std::string asColumns(const Cells& cells) {
  std::vector<size_t> widths(cells[0].size());
  for (const auto& row : cells) {
    for (size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max<size_t>(widths[i], QString::fromStdString(row[i]).size());
  }
  std::string text;
  for (const auto& row : cells) {
    for (size_t i = 0; i + 1 < row.size(); ++i) text += fmt::format("{:<{}}  ", row[i], widths[i]);
    text += row.back() + "\n";
  }
  return text;
}

std::string htmlText(const std::string& text) {
  return QString::fromStdString(text).toHtmlEscaped().toStdString();
}

std::string asHtml(const Cells& cells) {
  std::string html = "<table>\n";
  for (const auto& row : cells) {
    html += "<tr>";
    for (const std::string& cell : row)
      html += fmt::format("<{0}>{1}</{0}>", &row == cells.data() ? "th" : "td", htmlText(cell));
    html += "</tr>\n";
  }
  return html + "</table>\n";
}

std::string asLatex(const Cells& cells) {
  std::string latex = fmt::format("\\begin{{tabular}}{{l{:r<{}}}}\n\\hline\n", "", cells[0].size() - 1);
  for (const auto& row : cells) {
    std::vector<std::string> escaped(row.size());
    std::ranges::transform(row, escaped.begin(), latexText);
    latex += fmt::format("{} \\\\\n{}", fmt::join(escaped, " & "), &row == cells.data() ? "\\hline\n" : "");
  }
  return latex + "\\hline\n\\end{tabular}\n";
}

std::string asCsv(const ScoreTable& table, const std::vector<Group>& groups) {
  std::string text = "group,measure,seeds,iqm,low,high,improvement,improvement_low,improvement_high,note,runs\n";
  for (size_t i = 0; i < table.rows.size(); ++i) {
    const ScoreTable::Row& row = table.rows[i];
    std::vector<std::string> cells{csvText(row.name), csvText(table.measure.key),
                                   std::to_string(row.scores.size())};
    for (const std::optional<Estimate>& estimate : {row.mean, row.improvement}) {
      const bool spread = estimate && estimate->interval;
      cells.insert(cells.end(),
                   {estimate ? csvNumber(estimate->value) : "", spread ? csvNumber(estimate->interval->low) : "",
                    spread ? csvNumber(estimate->interval->high) : ""});
    }
    std::vector<std::string> names;
    for (const auto& run : groups[i].runs) names.push_back(run->name);
    std::string note = row.mean && !row.mean->interval ? intervalText(row, table.measure) : "";
    note += (note.empty() || row.caveat.empty() ? "" : "; ") + row.caveat;
    cells.insert(cells.end(), {note, csvText(fmt::format("{}", fmt::join(names, " | ")))});
    text += csvLine(cells);
  }
  return text;
}

}  // namespace pilotage
