#pragma once

#include <algorithm>
#include <cmath>

namespace pilotage {

/// The smallest of 1, 2 and 5 times a power of ten that is at least `least`, which must be positive.
inline double roundStep(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

/// Visits at most about `count` round values from `from` to `to`.
template <class Visit>
void forEachTick(double from, double to, double count, Visit visit) {
  const double step = roundStep((to - from) / std::max(count, 1.0));
  for (auto tick = std::llround(std::ceil(from / step - 1e-9));
       static_cast<double>(tick) * step <= to + step * 1e-9; ++tick) {
    visit(static_cast<double>(tick) * step);
  }
}

}  // namespace pilotage
