#pragma once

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

}  // namespace pilotage
