#pragma once

#include <string>
#include <vector>

#include "config/node.h"

namespace pilotage {

/// A way to test each run's best policy.
struct SweepTest {
  std::string name;   ///< empty if it is the only one
  std::string stage;  ///< empty: the test stage
  std::vector<std::string> overrides;

  bool operator==(const SweepTest&) const = default;
};

/// Seeds times settings.
struct SweepPlan {
  struct Setting {
    std::string name;  ///< empty if it is the only one
    std::vector<std::string> overrides;
  };

  static constexpr int kMostRuns = 10'000;

  /// Every combination of some "PATH=A,B,…". Commas within brackets or quotes split nothing. Throws InputError.
  static std::vector<Setting> combinations(const std::vector<std::string>& variations);

  Node document;
  std::vector<Setting> settings{{}};
  int seeds = 1;  ///< counted up from the document's own
  int episodes = 1000;
  std::vector<SweepTest> tests{{}};
};

}  // namespace pilotage
