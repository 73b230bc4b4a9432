#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <utility>
#include <vector>

namespace pilotage {

/// SplitMix64. Its whole state is one integer, and its distributions do not depend on the standard library.
class Random {
 public:
  /// Generators with the same seed and different streams are independent.
  explicit Random(uint64_t seed = 0, uint64_t stream = 0) : state_(mix(mix(seed + kGamma) + stream)) {}

  uint64_t bits() { return mix(state_ += kGamma); }
  /// In [0, 1).
  double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  /// In [0, count).
  int below(int count) { return static_cast<int>(uniform() * count); }
  bool chance(double probability) { return uniform() < probability; }

  float normal() {
    const auto [length, angle] = polarNormal();
    return length * std::cos(angle);
  }

  /// Twice as quick as one `normal` for each.
  void fillNormal(std::span<float> values) {
    for (size_t i = 0; i < values.size(); i += 2) {
      const auto [length, angle] = polarNormal();
      values[i] = length * std::cos(angle);
      if (i + 1 < values.size()) values[i + 1] = length * std::sin(angle);
    }
  }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (int i = static_cast<int>(items.size()) - 1; i > 0; --i) std::swap(items[i], items[below(i + 1)]);
  }

  uint64_t& state() { return state_; }

 private:
  static constexpr uint64_t kGamma = 0x9E3779B97F4A7C15;

  static uint64_t mix(uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  /// Two independent normal draws as a length and an angle (Box and Muller).
  std::pair<float, float> polarNormal() {
    const uint64_t draw = bits();
    const float radial = static_cast<float>((draw >> 40) + 1) * 0x1p-24F;
    const float turn = static_cast<float>(draw & 0xFFFFFF) * 0x1p-24F;
    return {std::sqrt(-2 * std::log(radial)), 2 * std::numbers::pi_v<float> * turn};
  }

  uint64_t state_;
};

}  // namespace pilotage
