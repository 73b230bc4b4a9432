#include "learn/losses.h"

#include <algorithm>
#include <numeric>

namespace pilotage {

void QHead::valuesOf(Floats networkOutputs, Floats chosen, std::span<float> values) const {
  for (size_t sample = 0; sample < values.size(); ++sample) {
    const Floats row = networkOutputs.subspan(sample * outputs(), outputs());
    const Floats scores = row.last(actions);
    values[sample] = scores[static_cast<size_t>(chosen[sample])];
    if (dueling)
      values[sample] += row[0] - std::accumulate(scores.begin(), scores.end(), 0.0F) / static_cast<float>(actions);
  }
}

void QHead::spread(Floats valueGradient, Floats chosen, std::span<float> outputGradient) const {
  for (size_t sample = 0; sample < chosen.size(); ++sample) {
    const std::span<float> row = outputGradient.subspan(sample * outputs(), outputs());
    row[0] = valueGradient[sample];
    std::ranges::fill(row.last(actions), dueling ? -valueGradient[sample] / static_cast<float>(actions) : 0);
    row.last(actions)[static_cast<size_t>(chosen[sample])] += valueGradient[sample];
  }
}

void QHead::best(Floats networkOutputs, std::span<float> chosen) const {
  for (size_t sample = 0; sample < chosen.size(); ++sample) {
    const Floats scores = networkOutputs.subspan(sample * outputs(), outputs()).last(actions);
    int highest = 0;
    for (int action = 1; action < actions; ++action) highest = scores[action] > scores[highest] ? action : highest;
    chosen[sample] = static_cast<float>(highest);
  }
}

double squaredError(Floats values, Floats targets, Floats weights, std::span<float> gradient) {
  const size_t samples = targets.size();
  float loss = 0;
  for (size_t first = 0; first < values.size(); first += samples) {
#pragma omp simd reduction(+ : loss)
    for (size_t i = 0; i < samples; ++i) {
      const float error = values[first + i] - targets[i];
      gradient[first + i] = 2 * weights[i] * error;
      loss += weights[i] * error * error;
    }
  }
  return loss;
}

void softValues(Floats values, Floats logProbabilities, float entropyWeight, std::span<float> soft) {
  const Floats twin = values.last(soft.size());  // a single critic is its own
  for (size_t i = 0; i < soft.size(); ++i) soft[i] = std::min(values[i], twin[i]);
  for (size_t i = 0; i < logProbabilities.size(); ++i) soft[i] -= entropyWeight * logProbabilities[i];
}

void raiseLowest(Floats values, Floats weights, std::span<float> gradient) {
  const size_t twin = values.size() - weights.size();
  for (size_t i = 0; i < weights.size(); ++i) {
    const auto second = static_cast<float>(values[twin + i] < values[i]);
    gradient[twin + i] = -weights[i] * second;
    gradient[i] = -weights[i] * (1 - second);
  }
}

double weightedSum(Floats values, Floats weights) {
  return std::transform_reduce(values.begin(), values.end(), weights.begin(), 0.0F);
}

}  // namespace pilotage
