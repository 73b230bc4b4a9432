#include "train/head_starts.h"

#include <algorithm>
#include <cmath>

namespace pilotage {
namespace {

constexpr double kMostWorlds = 0.75;  // the share that gets them while nothing succeeds
constexpr double kSuccessThatNeedsNone = 0.5;
constexpr double kWantedSuccess = 0.6;  // with a head start
constexpr double kLeastReach = 0.02;
constexpr double kChangeForEachEpisode = 0.01;
constexpr double kRememberedEpisodes = 30;

}  // namespace

std::optional<double> HeadStarts::choose(int world, double draw) const {
  const double helped = std::floor(worlds_ * kMostWorlds * (1 - successRate_ / kSuccessThatNeedsNone));
  if (world < worlds_ - helped) return std::nullopt;
  return reach_ * std::sqrt(draw);
}

void HeadStarts::endEpisode(std::optional<double> nearer, bool success) {
  const double outcome = success ? 1 : 0;
  if (nearer) {
    reach_ = std::clamp(reach_ * (1 + kChangeForEachEpisode * (outcome - kWantedSuccess)), kLeastReach, 1.0);
  } else {
    successRate_ += (outcome - successRate_) / kRememberedEpisodes;
  }
}

void HeadStarts::persist(const StateIo& io) {
  io.value("reach", reach_);
  io.value("success_rate", successRate_);
}

}  // namespace pilotage
