#pragma once

#include "learn/hardware.h"
#include "learn/torch/tensor.h"
#include "policy/network_spec.h"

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

  Network(NetworkSpec spec, Copies copies, Random& random, Hardware hardware, float outputScale = 1);

  /// On the CPU, the whole pass is one node of the autograd graph, and its work is shared among the workers. On any
  /// device, the arguments and the result are in the CPU's memory.
  Tensor operator()(const Tensor& input, const Tensor& joined = {}) const {
    return pass(parameters_, input, joined);
  }
  /// The same, with no gradient for the parameters.
  Tensor frozen(const Tensor& input, const Tensor& joined = {}) const { return pass(values_, input, joined); }

  /// A copy with parameters of its own.
  Network clone() const;
  /// Moves some of the parameters a share of the way to those of `source`.
  void follow(const Network& source, double rate, size_t first, size_t count);
  /// Calls `work` on parts of the parameters that together cover them, from several threads if they are many.
  void forParts(const std::function<void(size_t first, size_t count)>& work) const;

  const NetworkSpec& spec() const { return spec_; }
  Copies copies() const { return copies_; }
  const Hardware& hardware() const { return hardware_; }
  Workers& workers() const { return *hardware_.workers; }
  const Tensor& parameters() const { return parameters_; }
  std::span<float> values() const { return floatsOf(values_); }

 private:
  Tensor pass(const Tensor& parameters, const Tensor& input, const Tensor& joined) const {
    return hardware_.device == kCpu ? fused(parameters, input, joined) : plain(parameters, input, joined);
  }
  Tensor fused(const Tensor& parameters, const Tensor& input, const Tensor& joined) const;
  Tensor plain(const Tensor& parameters, const Tensor& input, const Tensor& joined) const;
  void adopt(Tensor values);

  NetworkSpec spec_;
  Copies copies_;
  Hardware hardware_;
  Tensor values_;
  Tensor parameters_;  // the same memory, tracked by autograd
};

}  // namespace pilotage
