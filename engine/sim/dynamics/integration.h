#pragma once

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

}  // namespace pilotage
