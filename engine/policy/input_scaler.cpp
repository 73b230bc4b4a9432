#include "policy/input_scaler.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include "policy/readings.h"

namespace pilotage {
namespace {

/// The factor and the offset, applied after the logarithm if there is one.
std::pair<double, double> affineMap(const Segment& segment) {
  const double span = segment.high - segment.low;
  if (segment.scaling == Scaling::Nearness) return {-1 / span, segment.high / span};
  if (segment.scaling == Scaling::Log) return {1 / std::numbers::ln10, 1 - std::log10(segment.high)};
  return {2 / span, -(segment.high + segment.low) / span};
}

}  // namespace

InputScaler::InputScaler(const Spaces& spaces) {
  for (const Segment& segment : spaces.segments) {
    const int first = static_cast<int>(factors_.size());
    const auto [factor, offset] = affineMap(segment);
    const double logFloor = segment.scaling == Scaling::Log ? segment.high / 100 : 0;
    if (segment.reach > 0 || logFloor > 0)
      specialRuns_.push_back(
          {first, segment.size, static_cast<float>(segment.reach), static_cast<float>(logFloor)});
    const bool negated = segment.mirror == Mirror::Negated;
    for (int i = 0; i < segment.size; ++i) {
      factors_.push_back(static_cast<float>(factor));
      offsets_.push_back(static_cast<float>(offset));
      mirrorSources_.push_back(first + (segment.mirror == Mirror::Reversed ? segment.size - 1 - i : i));
      mirrorFactors_.push_back(negated ? -1 : 1);
      mirrorOffsets_.push_back(negated ? static_cast<float>(2 * offset) : 0);
    }
  }
}

void InputScaler::scale(std::span<const float> raw, float* scaled) const {
  const size_t size = factors_.size();
  for (const float* frame = raw.data(); frame != raw.data() + raw.size(); frame += size, scaled += size) {
    for (size_t i = 0; i < size; ++i) scaled[i] = frame[i] * factors_[i] + offsets_[i];
    for (const auto& [first, count, reach, logFloor] : specialRuns_) {
      for (int i = first; i < first + count; ++i) {
        const float value = reach > 0 ? withinReach(frame[i], reach) : frame[i];
        scaled[i] = (logFloor > 0 ? std::log(std::max(value, logFloor)) : value) * factors_[i] + offsets_[i];
      }
    }
  }
}

std::vector<float> InputScaler::logFloors() const {
  std::vector<float> floors(factors_.size());
  for (const SpecialRun& run : specialRuns_) std::fill_n(&floors[run.first], run.count, run.logFloor);
  return floors;
}

std::vector<float> InputScaler::reaches() const {
  std::vector<float> all(factors_.size());
  for (const SpecialRun& run : specialRuns_) std::fill_n(&all[run.first], run.count, run.reach);
  return all;
}

void InputScaler::mirror(const float* scaled, float* mirrored) const {
  for (size_t i = 0; i < factors_.size(); ++i)
    mirrored[i] = scaled[mirrorSources_[i]] * mirrorFactors_[i] + mirrorOffsets_[i];
}

}  // namespace pilotage
