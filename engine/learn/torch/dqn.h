#pragma once

#include "learn/torch/tensor.h"

namespace pilotage {

/// y = R + discount * Q_target(s', argmax_a Q_chooser(s', a)).
///
/// Double DQN (van Hasselt et al., 2016, eq. 4) lets the online network choose; plain DQN passes the target
/// network's values twice. Values are [..., action], and the others [..., 1].
Tensor dqnTarget(const Tensor& returns, const Tensor& discounts, const Tensor& chooserValues,
                 const Tensor& targetValues);

}  // namespace pilotage
