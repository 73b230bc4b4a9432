#include "compare/statistics.h"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/tools/roots.hpp>
#include <numeric>

#include "base/random.h"

namespace pilotage {
namespace {

using BoostPolicy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using Binomial = boost::math::binomial_distribution<double, BoostPolicy>;

constexpr double kTail = 0.025;  // on each side of an interval, and of a one-sided test
constexpr double kNormalQuantile = 1.959963984540054;

double countOf(SeedScores scores) {
  return static_cast<double>(scores.size());
}

std::vector<double> sorted(SeedScores scores) {
  std::vector<double> copy(scores.begin(), scores.end());
  std::ranges::sort(copy);
  return copy;
}

double varianceOfMean(SeedScores scores) {
  const double mean = meanOf(scores);
  double squares = 0;
  for (const double score : scores) squares += (score - mean) * (score - mean);
  return squares / (countOf(scores) - 1) / countOf(scores);
}

double studentQuantile(double degreesOfFreedom, double tail) {
  return quantile(boost::math::students_t_distribution<double, BoostPolicy>(degreesOfFreedom), 1 - tail);
}

/// Student's interval for the mean, stretched to leave the same margin round the interquartile mean.
Interval studentInterval(SeedScores scores) {
  constexpr double kCautiousTail = 0.02;  // leaves room for scores that are flat or skewed
  const double margin = studentQuantile(countOf(scores) - 1, kCautiousTail) * std::sqrt(varianceOfMean(scores));
  const auto [low, high] = std::minmax({meanOf(scores), interquartileMean(scores)});
  return {low - margin, high + margin};
}

/// Clopper and Pearson's interval for the share p of seeds that succeed, stretched to hold the interquartile mean
/// of such seeds, which is 2p - 1/2 between the quartiles.
Interval allOrNothingInterval(SeedScores shares) {
  const double seeds = countOf(shares);
  const double successes = std::clamp(meanOf(shares), 0.0, 1.0) * seeds;
  const double low = Binomial::find_lower_bound_on_p(seeds, successes, kTail);
  const double high = Binomial::find_upper_bound_on_p(seeds, successes, kTail);
  return {std::clamp(2 * low - 0.5, 0.0, low), std::clamp(2 * high - 0.5, high, 1.0)};
}

/// 1 if every share is within 5 points of none or all, falling to 0 as one comes 15 points away. Seeds that all
/// succeed have next to no spread, and yet the next one may fail outright.
double likenessToAllOrNothing(SeedScores shares) {
  constexpr double kNear = 0.05;
  constexpr double kFar = 0.15;
  double farthest = 0;
  for (const double share : shares) farthest = std::max(farthest, std::min(share, 1 - share));
  return std::clamp((kFar - farthest) / (kFar - kNear), 0.0, 1.0);
}

/// Newcombe's score interval for the Mann-Whitney statistic, from the variance of Hanley and McNeil at each true
/// chance. Its upper end is the mirror image. Two changes keep it wide enough for few seeds: a correction for
/// continuity, and the larger group's size in place of the mean size.
double lowestChance(double seen, double firstSeeds, double secondSeeds) {
  const double pairs = firstSeeds * secondSeeds;
  const double corrected = seen - 0.5 / pairs;
  if (corrected <= 0) return 0;
  const auto excess = [&](double chance) {
    const double overlap = (1 - chance) / (2 - chance) + chance / (1 + chance);
    const double variance = chance * (1 - chance) * (1 + (std::max(firstSeeds, secondSeeds) - 1) * overlap) / pairs;
    return corrected - chance - kNormalQuantile * std::sqrt(variance);
  };
  return boost::math::tools::bisect(excess, 0.0, corrected, boost::math::tools::eps_tolerance<double>()).first;
}

bool passesWelchTest(SeedScores first, SeedScores second) {
  const double lead = meanOf(first) - meanOf(second);
  const double firstVariance = varianceOfMean(first);
  const double variance = firstVariance + varianceOfMean(second);
  if (lead <= 0 || variance == 0) return lead > 0;
  const double firstPart = firstVariance / variance;
  const double degreesOfFreedom =
      1 / (std::pow(firstPart, 2) / (countOf(first) - 1) + std::pow(1 - firstPart, 2) / (countOf(second) - 1));
  return lead > studentQuantile(degreesOfFreedom, kTail) * std::sqrt(variance);
}

/// Deals the scores into two groups of the same sizes in every way, or in a fixed sample of the ways if there are
/// many. Few deals may give the first group as much as it got; with three seeds each, that means no other.
bool passesPermutationTest(SeedScores first, SeedScores second) {
  constexpr int kMostDeals = 20'000;
  std::vector<double> pool(first.begin(), first.end());
  pool.insert(pool.end(), second.begin(), second.end());
  std::vector<char> inFirst(pool.size());
  std::fill_n(inFirst.begin(), first.size(), 1);
  const auto sumOfFirst = [&] { return std::inner_product(pool.begin(), pool.end(), inFirst.begin(), 0.0); };
  const auto [lowest, highest] = std::ranges::minmax(pool);
  const double rounding = 1e-12 * countOf(pool) * std::max(-lowest, highest);
  const double seen = sumOfFirst() - rounding;

  double ways = 1;
  for (size_t i = 1; i <= first.size(); ++i) ways *= 1 + countOf(second) / static_cast<double>(i);
  const auto deals = static_cast<int>(std::round(std::min<double>(ways, kMostDeals)));
  Random random;
  int asHigh = 0;
  for (int deal = 0; deal < deals; ++deal) {
    asHigh += sumOfFirst() >= seen ? 1 : 0;
    if (deals < kMostDeals) {
      std::ranges::prev_permutation(inFirst);
    } else {
      random.shuffle(inFirst);
    }
  }
  return asHigh <= std::max(1.0, kTail * deals);
}

}  // namespace

double meanOf(SeedScores scores) {
  return std::accumulate(scores.begin(), scores.end(), 0.0) / countOf(scores);
}

double interquartileMean(SeedScores scores) {
  const size_t quarter = scores.size() / 4;
  const std::vector<double> ranked = sorted(scores);
  return meanOf(SeedScores(ranked).subspan(quarter, scores.size() - 2 * quarter));
}

Estimate typicalScore(SeedScores scores, Scale scale) {
  const double value = interquartileMean(scores);
  const bool noSpread = std::ranges::min(scores) == std::ranges::max(scores);
  if (scores.size() == 1 || (noSpread && scale == Scale::Unbounded)) return {value};
  const Interval student = studentInterval(scores);
  if (scale == Scale::Unbounded) return {value, student};
  const Interval binomial = allOrNothingInterval(scores);
  const double likeness = noSpread ? 1 : likenessToAllOrNothing(scores);
  return {value, Interval{std::min(value, std::lerp(std::max(student.low, 0.0), binomial.low, likeness)),
                          std::max(value, std::lerp(std::min(student.high, 1.0), binomial.high, likeness))}};
}

std::optional<Interval> medianInterval(SeedScores scores, double tail) {
  const Binomial belowMedian(countOf(scores), 0.5);
  size_t rank = 0;  // counted from 1, from either end
  while (cdf(belowMedian, rank) <= tail) ++rank;
  if (rank == 0) return std::nullopt;
  const std::vector<double> ranked = sorted(scores);
  return Interval{ranked[rank - 1], ranked[ranked.size() - rank]};
}

Estimate chanceOfHigher(SeedScores first, SeedScores second) {
  double wins = 0;
  for (const double own : first) {
    for (const double other : second) wins += own > other ? 1 : own == other ? 0.5 : 0;
  }
  const double chance = wins / (countOf(first) * countOf(second));
  if (first.size() == 1 || second.size() == 1) return {chance};
  return {chance, Interval{lowestChance(chance, countOf(first), countOf(second)),
                           1 - lowestChance(1 - chance, countOf(first), countOf(second))}};
}

// Welch's test allows for unequal spreads but assumes normal scores, and the permutation test is the other way
// round.
bool isSignificantlyHigher(SeedScores first, SeedScores second) {
  return passesWelchTest(first, second) && passesPermutationTest(first, second);
}

}  // namespace pilotage
