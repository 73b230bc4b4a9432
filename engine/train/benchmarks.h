#pragma once

#include <functional>
#include <string>

namespace pilotage {

struct BenchCase {
  std::string name;
  double value = 0;
  std::string unit;
};

/// Times the simulator, the range sensor, a decision and training, on every shipped scenario. Only the cases whose
/// names contain `filter` are run.
void runBenchmarks(const std::string& filter, const std::function<void(const BenchCase&)>& report);

}  // namespace pilotage
