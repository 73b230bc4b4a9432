#include "config/problem.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "config/spelling.h"

namespace pilotage {
namespace {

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
  const std::string typed = inLowerCase(std::string_view(name).substr(0, 100));
  const auto distance = [&](const std::string& choice) {
    const std::string other = inLowerCase(std::string_view(choice).substr(0, 200));
    return other != typed && other.starts_with(typed) ? 1 : editDistance(typed, other);
  };
  const std::string& nearest = *std::ranges::min_element(valid, {}, distance);
  if (distance(nearest) <= std::max<size_t>(2, typed.size() / 3)) return fmt::format("did you mean '{}'?", nearest);
  return fmt::format("the nearest is '{}'; the choices are {}", nearest, fmt::join(valid, ", "));
}

}  // namespace pilotage
