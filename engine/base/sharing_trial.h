#pragma once

#include <array>
#include <chrono>
#include <utility>

#include "base/workers.h"

namespace pilotage {

/// For brief work that is repeated alike. Whether its tiny tasks are worth handing to another core depends on how
/// near that core is, which a virtual machine changes from second to second. So it times both ways now and then,
/// and keeps to the quicker. No result depends on the choice.
class SharingTrial {
 public:
  template <class Work>
  void run(Workers& workers, Work work) {
    const auto start = std::chrono::steady_clock::now();
    {
      const Workers::Alone scope(workers, alone_);
      work();
    }
    spent_ += std::chrono::steady_clock::now() - start;
    if (++calls_ % kCallsInASpell != 0) return;
    cost_[alone_ ? 1 : 0] = std::exchange(spent_, {}) / kCallsInASpell;
    const bool tryOther = calls_ / kCallsInASpell % kSpellsBetweenTrials == 0;
    alone_ = std::min(cost_[0], cost_[1]) < kBrief && (cost_[1] < cost_[0]) != tryOther;
  }

 private:
  static constexpr int kCallsInASpell = 24;
  static constexpr int kSpellsBetweenTrials = 48;
  static constexpr std::chrono::microseconds kBrief{300};

  std::array<std::chrono::nanoseconds, 2> cost_{};  // of a call: shared, and alone
  std::chrono::nanoseconds spent_{};
  int64_t calls_ = 0;
  bool alone_ = false;
};

}  // namespace pilotage
