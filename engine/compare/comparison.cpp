#include "compare/comparison.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "config/edits.h"

namespace pilotage {
namespace {

using Settings = std::map<std::string, std::string>;
using Series = std::vector<std::pair<double, double>>;

constexpr size_t kMostDifferencesNamed = 3;
constexpr size_t kMostBandPoints = 100;

std::string valueAt(const Settings& settings, const std::string& path) {
  const auto found = settings.find(path);
  return found == settings.end() ? "none" : found->second;
}

const Settings& settingsOf(const Group& group) {
  return group.runs[0]->settings;
}

/// What tells a group from those with the same title.
std::string differencesOf(const Group& group, const std::vector<Group>& groups) {
  const Settings& own = settingsOf(group);
  std::set<std::string> paths;
  for (const Group& other : groups) {
    const Settings& theirs = settingsOf(other);
    if (valueAt(theirs, "title") != valueAt(own, "title")) continue;
    for (const Settings* side : {&own, &theirs}) {
      for (const auto& entry : *side) {
        if (valueAt(own, entry.first) != valueAt(theirs, entry.first)) paths.insert(entry.first);
      }
    }
  }
  if (paths.contains("training.algorithm")) paths.erase("task.use_actions");  // which follows from it
  // Training's settings come last, since many of them follow from the others.
  std::vector ordered(paths.begin(), paths.end());
  std::stable_partition(ordered.begin(), ordered.end(), [](const std::string& path) {
    return !path.starts_with("training.") || path == "training.algorithm";
  });
  std::vector<std::string> parts;
  for (const std::string& path : ordered) {
    const auto sameKey = [&](const std::string& other) { return lastKey(other) == lastKey(path); };
    parts.push_back((std::ranges::count_if(paths, sameKey) > 1 ? path : lastKey(path)) + "=" +
                    valueAt(own, path).substr(0, 200));
  }
  if (parts.size() > kMostDifferencesNamed) {
    parts.resize(kMostDifferencesNamed);
    parts.emplace_back("…");
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

/// A sweep's titles are "SCENARIO: SETTING", and the part that all share says nothing.
size_t sharedTitleLength(const std::vector<Group>& groups) {
  const std::string first = valueAt(settingsOf(groups[0]), "title");
  const size_t colon = first.find(": ");
  const auto shares = [&](const Group& group) {
    return valueAt(settingsOf(group), "title").starts_with(first.substr(0, colon + 2));
  };
  return colon != std::string::npos && std::ranges::all_of(groups, shares) ? colon + 2 : 0;
}

void nameGroups(std::vector<Group>& groups) {
  const size_t shared = sharedTitleLength(groups);
  std::set<std::string> titles;
  for (const Group& group : groups) titles.insert(valueAt(settingsOf(group), "title"));
  std::set<std::string> taken;
  for (Group& group : groups) {
    const std::string title = valueAt(settingsOf(group), "title").substr(shared);
    const std::string differences = differencesOf(group, groups);
    const std::string name = differences.empty()  ? title
                             : titles.size() == 1 ? differences
                                                  : fmt::format("{}, {}", title, differences);
    group.name = name;
    for (int copy = 2; !taken.insert(group.name).second; ++copy) group.name = fmt::format("{} ({})", name, copy);
  }
}

/// The mean of the points within `reach` of x, or else the line between its neighbours. Nothing outside the series.
std::optional<double> valueNear(const Series& series, double x, double reach) {
  if (series.empty() || x < series.front().first - reach || x > series.back().first + reach) return std::nullopt;
  const auto from = std::ranges::lower_bound(series, x - reach, {}, &Series::value_type::first);
  const auto to = std::ranges::upper_bound(series, x + reach, {}, &Series::value_type::first);
  if (from >= to) {
    if (from == series.begin() || from == series.end()) return std::nullopt;
    return std::lerp(from[-1].second, from->second, (x - from[-1].first) / (from->first - from[-1].first));
  }
  double sum = 0;
  for (auto point = from; point != to; ++point) sum += point->second;
  return sum / static_cast<double>(to - from);
}

Band::Point bandPoint(double x, SeedScores values) {
  const double middle = interquartileMean(values);
  const auto [lowest, highest] = std::ranges::minmax(values);
  const Interval spread = medianInterval(values, 0.025).value_or(Interval{lowest, highest});
  return {
      x, middle, {std::min(spread.low, middle), std::max(spread.high, middle)}, static_cast<int>(values.size())};
}

}  // namespace

std::vector<Group> Group::of(const RunRecords& runs) {
  std::vector<Group> groups;
  for (const auto& run : runs) {
    auto group = std::ranges::find(groups, run->settings, settingsOf);
    if (group == groups.end()) group = groups.emplace(groups.end());
    const auto twin =
        std::ranges::find(group->runs, run->status.seed, [](const auto& other) { return other->status.seed; });
    if (twin == group->runs.end()) {
      group->runs.push_back(run);
    } else if (std::pair(run->metrics.rows.size(), run->tests.size()) >
               std::pair((*twin)->metrics.rows.size(), (*twin)->tests.size())) {
      *twin = run;
    }
  }
  if (!groups.empty()) nameGroups(groups);
  return groups;
}

std::vector<double> Group::scores(const Measure& measure) const {
  std::vector<double> all;
  for (const auto& run : runs) {
    if (const std::optional<double> score = measure.of(*run)) all.push_back(*score);
  }
  return all;
}

int Group::diverged() const {
  return static_cast<int>(std::ranges::count_if(runs, &RunRecord::diverged));
}

int Group::unfinished() const {
  return static_cast<int>(std::ranges::count_if(runs, &RunRecord::unfinished));
}

std::string Group::caveat() const {
  std::vector<std::string> parts;
  if (diverged() > 0) parts.push_back(fmt::format("{} diverged", diverged()));
  if (unfinished() > 0) parts.push_back(fmt::format("{} unfinished", unfinished()));
  return fmt::format("{}", fmt::join(parts, ", "));
}

Band Band::of(const Group& group, const std::string& against, const std::string& metric) {
  std::vector<Series> all;
  all.reserve(group.runs.size());
  for (const auto& run : group.runs) all.push_back(run->series(against, metric));
  const Series& longest = *std::ranges::max_element(
      all, {}, [](const Series& series) { return series.empty() ? -1 : series.back().first; });
  const size_t count = std::min(longest.size(), kMostBandPoints);
  // Many rows are averaged in slices. A few are taken as they are, or nearly so where clocks differ.
  const double reach = count == 0 ? 0 : longest.back().first / (2 * kMostBandPoints);
  Band band{group.name};
  for (size_t i = 0; i < count; ++i) {
    const double x = longest[count == 1 ? 0 : i * (longest.size() - 1) / (count - 1)].first;
    std::vector<double> values;
    for (size_t run = 0; run < all.size(); ++run) {
      const bool failed = group.runs[run]->diverged && (all[run].empty() || x > all[run].back().first);
      if (const auto value = valueNear(all[run], x, reach)) {
        values.push_back(*value);
      } else if (failed && metric.ends_with("success_rate")) {
        values.push_back(0);
      }
    }
    if (!values.empty()) band.points.push_back(bandPoint(x, values));
  }
  return band;
}

ScoreTable ScoreTable::of(const std::vector<Group>& groups, const Measure& measure, size_t baseline) {
  ScoreTable table{measure, baseline < groups.size() ? baseline : 0};
  for (const Group& group : groups) table.rows.push_back({group.name, group.scores(measure), group.caveat()});
  for (Row& row : table.rows) {
    if (row.scores.empty()) continue;
    row.mean = typicalScore(row.scores, measure.scale());
    const Row& other = table.rows[table.baseline];
    if (&row == &other || other.scores.empty()) continue;
    row.improvement =
        measure.lowerIsBetter ? chanceOfHigher(other.scores, row.scores) : chanceOfHigher(row.scores, other.scores);
  }
  return table;
}

std::vector<std::string> metricsOf(const RunRecords& runs) {
  std::vector<std::string> names{"validation/success_rate", "success_rate", "return"};
  for (const auto& run : runs) {
    for (const std::string& name : run->metrics.columns) {
      if (name != "step" && std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

}  // namespace pilotage
