#pragma once

#include <memory>
#include <span>

#include "base/archive.h"
#include "hyperparameters/learner_settings.h"
#include "learn/hardware.h"

namespace pilotage {

/// An intrinsic reward for steps whose outcome a learned model did not foresee (Pathak et al., 2017).
class Curiosity {
 public:
  /// Each array has a row for each agent of each world. Observations are scaled, and controls within ±1.
  struct Steps {
    std::span<const float> observations;
    std::span<const float> actions;
    std::span<const float> next;
    std::span<const Status> status;
  };
  struct Losses {
    double forward = 0;
    double inverse = 0;
  };

  virtual ~Curiosity() = default;
  static std::unique_ptr<Curiosity> make(const Spaces& spaces, const CuriositySettings& settings, Random& random,
                                         const Hardware& hardware);

  /// Writes each row's reward, and keeps the rows to learn from.
  virtual void reward(const Steps& steps, std::span<float> rewards) = 0;
  /// Learns from the kept rows, if there are enough for a batch.
  virtual std::optional<Losses> learn() = 0;
  virtual void persist(const StateIo& io) = 0;
};

}  // namespace pilotage
