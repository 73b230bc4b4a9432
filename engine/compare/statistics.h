#pragma once

#include <optional>
#include <span>
#include <vector>

namespace pilotage {

// Statistics over seeds. The figures are those of Agarwal et al., "Deep Reinforcement Learning at the Edge of the
// Statistical Precipice" (2021), but not the bootstrap, which is too narrow for a handful of seeds. Each takes one
// score for each seed, and at least one.

using SeedScores = std::span<const double>;

/// A share lies between 0 and 1, which bounds what the seeds that were not run could score.
enum class Scale { Share, Unbounded };

struct Interval {
  double low = 0;
  double high = 0;
};

struct Estimate {
  double value = 0;
  /// At 95%. There is none from a single seed.
  std::optional<Interval> interval;
};

double meanOf(SeedScores scores);
/// The mean without the lowest and the highest quarter, each rounded down to whole seeds.
double interquartileMean(SeedScores scores);

/// The interquartile mean, with an interval that is made to hold the plain mean too. Unbounded scores that are all
/// the same have none.
Estimate typicalScore(SeedScores scores, Scale scale);

/// Two of the scores, as near the middle as can be while the true median lies beyond each with a chance of at most
/// `tail`, whatever the distribution. Nothing if there are too few seeds for that.
std::optional<Interval> medianInterval(SeedScores scores, double tail);

/// The chance that a seed of `first` scores higher than one of `second`. A tie counts half.
Estimate chanceOfHigher(SeedScores first, SeedScores second);

/// Whether the mean of `first` is higher by more than chance explains. Each needs at least three seeds.
bool isSignificantlyHigher(SeedScores first, SeedScores second);

}  // namespace pilotage
