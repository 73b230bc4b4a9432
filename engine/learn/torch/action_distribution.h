#pragma once

#include <memory>

#include "base/archive.h"
#include "base/random.h"
#include "learn/torch/tensor.h"
#include "policy/policy.h"

namespace pilotage {

/// How an on-policy actor's outputs become random actions: a softmax over the table, or a normal distribution whose
/// deviations are learned apart from the state.
class ActionDistribution {
 public:
  struct Measures {
    Tensor logProbability;
    Tensor entropy;
  };

  virtual ~ActionDistribution() = default;
  static std::unique_ptr<ActionDistribution> make(const Spaces& spaces, const TeamShape& shape, double deviation);

  virtual Head head() const = 0;
  virtual int outputs() const = 0;
  /// Draws one group's action, and returns its log probability.
  virtual float draw(int group, std::span<const float> outputs, Random& random, std::span<float> action) const = 0;
  /// Tensors are [group, sample, value].
  virtual Measures measure(const Tensor& outputs, const Tensor& actions) const = 0;

  /// Its own parameters; undefined if it has none.
  virtual Tensor parameters() const { return {}; }
  virtual void step(const Tensor& /*gradient*/, double /*learningRate*/) {}
  virtual void persist(const StateIo& /*io*/) {}
};

}  // namespace pilotage
