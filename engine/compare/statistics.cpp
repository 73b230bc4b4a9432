#include "compare/statistics.h"

#include <algorithm>
#include <numeric>

#include "base/random.h"

namespace pilotage {
namespace {

using Sorted = std::vector<double>;

double middleMean(const Sorted& scores) {
  const auto quarter = std::ssize(scores) / 4;
  return std::accumulate(scores.begin() + quarter, scores.end() - quarter, 0.0) /
         static_cast<double>(std::ssize(scores) - 2 * quarter);
}

Sorted sorted(SeedScores scores) {
  Sorted copy(scores.begin(), scores.end());
  std::ranges::sort(copy);
  return copy;
}

double percentile(const Sorted& values, double share) {
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = static_cast<size_t>(place);
  return std::lerp(values[below], values[below + 1], place - std::floor(place));
}

/// Each of the two sets is drawn again from itself.
template <class Statistic>
Estimate bootstrap(SeedScores first, SeedScores second, int resamples, Statistic statistic) {
  const std::array sets{sorted(first), sorted(second)};
  Estimate estimate{statistic(sets[0], sets[1])};
  if (first.size() == 1 || second.size() == 1) return estimate;
  Random random;
  std::array drawn = sets;
  Sorted values(resamples);
  for (double& value : values) {
    for (size_t set = 0; set < sets.size(); ++set) {
      for (double& score : drawn[set]) score = sets[set][random.below(static_cast<int>(sets[set].size()))];
      std::ranges::sort(drawn[set]);
    }
    value = statistic(drawn[0], drawn[1]);
  }
  std::ranges::sort(values);
  estimate.interval = {percentile(values, 0.025), percentile(values, 0.975)};
  return estimate;
}

}  // namespace

Estimate interquartileMean(SeedScores scores, int resamples) {
  return bootstrap(scores, {}, resamples, [](const Sorted& only, const Sorted&) { return middleMean(only); });
}

Estimate difference(SeedScores first, SeedScores second) {
  return bootstrap(first, second, kResamples,
                   [](const Sorted& a, const Sorted& b) { return middleMean(a) - middleMean(b); });
}

Estimate chanceOfHigher(SeedScores first, SeedScores second) {
  return bootstrap(first, second, kResamples, [](const Sorted& a, const Sorted& b) {
    ptrdiff_t halves = 0;
    for (const double score : a) {
      const auto [lower, notHigher] = std::equal_range(b.begin(), b.end(), score);
      halves += (lower - b.begin()) + (notHigher - b.begin());
    }
    return static_cast<double>(halves) / static_cast<double>(2 * a.size() * b.size());
  });
}

}  // namespace pilotage
