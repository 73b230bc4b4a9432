#pragma once

#include "hyperparameters/algorithm.h"
#include "learn/learner.h"

namespace pilotage {

std::unique_ptr<Learner> makeLearner(LearnerContext context, const DqnSettings& own);
std::unique_ptr<Learner> makeLearner(LearnerContext context, const SacSettings& own);
std::unique_ptr<Learner> makeLearner(LearnerContext context, const PpoSettings& own);
std::unique_ptr<Learner> makeLearner(LearnerContext context, const DdpgSettings& own);

inline std::unique_ptr<Learner> makeLearner(const Algorithm& algorithm, const Spaces& spaces, uint64_t seed,
                                            Workers& workers, const std::string& device = kCpu) {
  const LearnerContext context{spaces, algorithm.settings, seed, {&workers, device, algorithm.settings.precision}};
  return std::visit([&](const auto& own) { return makeLearner(context, own); }, algorithm.own);
}

}  // namespace pilotage
