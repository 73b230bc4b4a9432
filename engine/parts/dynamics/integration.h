#pragma once

#include <array>
#include <cmath>
#include <cstddef>

namespace pilotage {

/// One step of the classical Runge-Kutta method. `State` is an array or a vector of doubles.
template <class State, class Derivative>
void rungeKutta(State& state, double seconds, Derivative derivative) {
  State probe = state;
  const auto slopeAt = [&](const State& slope, double time) {
    for (size_t i = 0; i < state.size(); ++i) probe[i] = state[i] + time * slope[i];
    return derivative(probe);
  };
  const State k1 = derivative(state);
  const State k2 = slopeAt(k1, seconds / 2);
  const State k3 = slopeAt(k2, seconds / 2);
  const State k4 = slopeAt(k3, seconds);
  for (size_t i = 0; i < state.size(); ++i) state[i] += seconds / 6 * (k1[i] + 2 * (k2[i] + k3[i]) + k4[i]);
}

/// The integral of `speedAt`, a function of time, from 0 to `seconds`, to about 0.01%.
template <class Speed>
double pathLength(double seconds, Speed speedAt) {
  constexpr double kTolerance = 1e-4;
  constexpr int kMostHalvings = 8;
  // Adaptive Simpson's rule, since the speed has a kink where a vehicle reverses.
  const auto over = [&](const auto& self, double from, double span, std::array<double, 3> speeds,
                        int halvings) -> double {
    const auto [first, middle, last] = speeds;
    const double early = speedAt(from + span / 4);
    const double late = speedAt(from + 3 * span / 4);
    const double coarse = (first + 4 * middle + last) * span / 6;
    const double fine = (first + 4 * early + 2 * middle + 4 * late + last) * span / 12;
    if (halvings == kMostHalvings || !(std::abs(fine - coarse) > kTolerance * fine)) return fine;
    return self(self, from, span / 2, {first, early, middle}, halvings + 1) +
           self(self, from + span / 2, span / 2, {middle, late, last}, halvings + 1);
  };
  return over(over, 0, seconds, {speedAt(0), speedAt(seconds / 2), speedAt(seconds)}, 0);
}

}  // namespace pilotage
