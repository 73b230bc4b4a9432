#pragma once

#include <optional>
#include <span>
#include <vector>

namespace pilotage {

// Statistics over seeds, after Agarwal et al., "Deep Reinforcement Learning at the Edge of the Statistical
// Precipice" (2021). Each takes one score for each seed, and at least one.

using SeedScores = std::span<const double>;

struct Interval {
  double low = 0;
  double high = 0;
};

struct Estimate {
  double value = 0;
  /// The middle 95% of a bootstrap, which is the same at every call. There is none from a single seed.
  std::optional<Interval> interval;
};

constexpr int kResamples = 50'000;

/// The mean without the lowest and the highest quarter, each rounded down to whole seeds.
Estimate interquartileMean(SeedScores scores, int resamples = kResamples);
/// The first interquartile mean less the second.
Estimate difference(SeedScores first, SeedScores second);
/// The chance that a seed of `first` scores higher than one of `second`. A tie counts half.
Estimate chanceOfHigher(SeedScores first, SeedScores second);

}  // namespace pilotage
