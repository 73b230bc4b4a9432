#include "train/stop_rule.h"

#include <algorithm>

namespace pilotage {
namespace {

constexpr double kCeiling = 0.99;
constexpr double kNearCeiling = 0.975;
constexpr int kValidationsAtCeiling = 3;
constexpr double kLeastSuccessGain = 0.01;
constexpr double kLeastReturnGain = 0.05;  // units of reward

}  // namespace

Ending StopRule::judge(int64_t step, const Score& score, bool inLastStage) {
  const bool earnsMore = mark_.successRate < 0 || score.meanReturn > mark_.meanReturn + kLeastReturnGain;
  const bool succeedsMore = score.successRate > mark_.successRate + kLeastSuccessGain;
  if (earnsMore) mark_.meanReturn = score.meanReturn;
  if (succeedsMore) mark_.successRate = score.successRate;
  if (earnsMore || succeedsMore) lastGain_ = step;

  atCeiling_ = score.successRate < kCeiling || !inLastStage ? 0 : earnsMore ? 1 : atCeiling_ + 1;
  if (atCeiling_ >= kValidationsAtCeiling) return Ending::Ceiling;
  const bool littleToGain = inLastStage && mark_.successRate >= kNearCeiling;
  return step - lastGain_ >= std::max(littleToGain ? patience_ / 3 : patience_, step / 3) ? Ending::Flat
                                                                                          : Ending::None;
}

void StopRule::persist(const StateIo& io) {
  io.value("success_rate", mark_.successRate);
  io.value("return", mark_.meanReturn);
  io.value("last_gain", lastGain_);
  io.value("at_ceiling", atCeiling_);
}

}  // namespace pilotage
