#pragma once

#include "base/archive.h"

namespace pilotage {

struct Score {
  double successRate = -1;  ///< below 0 before the first validation
  double meanReturn = 0;

  auto operator<=>(const Score&) const = default;  // NOLINT(modernize-use-nullptr): the compiler's own 0
};

/// Why a run ended.
enum class Ending : uint8_t {
  None,
  Steps,    ///< they were used up
  Ceiling,  ///< validation can hardly get better
  Flat,     ///< it has not for long
};

/// Tells from a run's validations when more training would gain nothing.
class StopRule {
 public:
  /// `patience` is in steps.
  explicit StopRule(int64_t patience) : patience_(patience) {}

  /// The score's return is in units of reward.
  Ending judge(int64_t step, const Score& score, bool inLastStage);
  /// For progress that validation may not show yet, such as a promotion.
  void renewPatience(int64_t step) { lastGain_ = step; }
  void persist(const StateIo& io);

 private:
  int64_t patience_;
  Score mark_;  // the highest of each figure that counted as a gain
  int64_t lastGain_ = 0;
  int atCeiling_ = 0;  // validations in a row
};

}  // namespace pilotage
