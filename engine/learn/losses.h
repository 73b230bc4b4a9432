#pragma once

#include <span>

namespace pilotage {

// The off-policy losses, each as one loop that also writes its gradient: at these sizes, a LibTorch operation for
// each term costs more than the networks. Arrays are by sample; an ensemble's are [member, sample].

using Floats = std::span<const float>;

/// What a network's outputs say of each discrete action's value. With a dueling head, the first output is the
/// state's value, and Q = V + A - mean(A) (Wang et al., 2016, eq. 9).
struct QHead {
  int outputs() const { return actions + (dueling ? 1 : 0); }

  /// The value of one action for each sample.
  void valuesOf(Floats networkOutputs, Floats chosen, std::span<float> values) const;
  /// The reverse: from the gradient of those values to that of the outputs.
  void spread(Floats valueGradient, Floats chosen, std::span<float> outputGradient) const;
  /// The action of the highest value for each sample.
  void best(Floats networkOutputs, std::span<float> chosen) const;

  int actions = 0;
  bool dueling = false;
};

/// The sum of weight * (value - target)^2 over every member. It is not Huber's loss: one that plays down large
/// errors also plays down rare crashes.
double squaredError(Floats values, Floats targets, Floats weights, std::span<float> gradient);

/// The lowest member's value, less `entropyWeight` times the log probability if there are any (Haarnoja et al.,
/// 2018, eq. 3).
void softValues(Floats values, Floats logProbabilities, float entropyWeight, std::span<float> soft);

/// The gradient of minus the weighted sum of the lowest member's values.
void raiseLowest(Floats values, Floats weights, std::span<float> gradient);

double weightedSum(Floats values, Floats weights);

}  // namespace pilotage
