#pragma once

#include <string>

#include "base/workers.h"
#include "learn/device.h"
#include "policy/matmul.h"

namespace pilotage {

/// What runs the networks in an update. Acting, the losses and the optimiser are always on the CPU.
struct Hardware {
  Workers* workers = nullptr;
  /// `kCpu` takes the fused path. Any other of LibTorch's device names takes ordinary operations there.
  std::string device = kCpu;
  Precision precision = Precision::Float32;
};

}  // namespace pilotage
