#pragma once

#include "base/workers.h"
#include "learn/network_spec.h"
#include "learn/torch/tensor.h"

namespace pilotage {

/// Networks of one shape whose parameters are a single flat tensor, [member, owner, parameter].
///
/// Inputs are [group, sample, value]. There is one owner for all groups, or one for each. The members of an
/// ensemble, such as twin critics, all get the same input, and add a first dimension to the output.
class Network {
 public:
  struct Copies {
    int owners = 1;
    int ensemble = 1;
  };

  Network(NetworkSpec spec, Copies copies, Random& random, Workers& workers, float outputScale = 1);

  /// The whole pass is one node of the autograd graph, and its work is shared among the workers.
  Tensor operator()(const Tensor& input, const Tensor& joined = {}) const {
    return fused(parameters_, input, joined);
  }
  /// The same, with no gradient for the parameters.
  Tensor frozen(const Tensor& input, const Tensor& joined = {}) const { return fused(values_, input, joined); }
  /// The same in ordinary LibTorch operations, against which the fused path is tested.
  Tensor plain(const Tensor& input, const Tensor& joined = {}) const;

  /// A copy with parameters of its own.
  Network clone() const;
  /// Moves the parameters a share of the way to those of `source`.
  void follow(const Network& source, double rate);

  const NetworkSpec& spec() const { return spec_; }
  Copies copies() const { return copies_; }
  Workers& workers() const { return *workers_; }
  const Tensor& parameters() const { return parameters_; }
  std::span<float> values() const { return floatsOf(values_); }

 private:
  Tensor fused(const Tensor& parameters, const Tensor& input, const Tensor& joined) const;
  void adopt(Tensor values);

  NetworkSpec spec_;
  Copies copies_;
  Workers* workers_;
  Tensor values_;
  Tensor parameters_;  // the same memory, tracked by autograd
};

}  // namespace pilotage
