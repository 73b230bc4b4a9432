#include "config/problem.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace pilotage {
namespace {

size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t substituted = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({substituted, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string describeAll(const Problems& problems) {
  std::vector<std::string> lines;
  for (const Problem& problem : problems) lines.push_back(problem.describe());
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace

Problem Problem::at(const Origin& origin, std::string path, std::string message, Severity severity) {
  return {severity, origin.source ? origin.source->name : "", origin.line, std::move(path), std::move(message)};
}

std::string Problem::describe() const {
  return fmt::format("{}{}: {}: {}{}", file, line > 0 ? fmt::format(":{}", line) : "",
                     severity == Severity::Error ? "error" : "warning", path.empty() ? "" : path + ": ", message);
}

bool hasErrors(const Problems& problems) {
  return std::ranges::find(problems, Severity::Error, &Problem::severity) != problems.end();
}

ScenarioError::ScenarioError(Problems problems)
    : InputError(describeAll(problems)), problems_(std::move(problems)) {}

std::string suggestName(const std::string& name, const std::vector<std::string>& valid) {
  if (valid.empty()) return "remove it";
  const std::string_view typed = std::string_view(name).substr(0, 100);
  const auto distance = [&](const std::string& other) {
    return other.starts_with(typed) ? 1 : editDistance(typed, other);
  };
  const std::string& nearest = *std::ranges::min_element(valid, {}, distance);
  if (distance(nearest) <= std::max<size_t>(2, typed.size() / 3)) return fmt::format("did you mean '{}'?", nearest);
  return fmt::format("the nearest is '{}'; the choices are {}", nearest, fmt::join(valid, ", "));
}

}  // namespace pilotage
