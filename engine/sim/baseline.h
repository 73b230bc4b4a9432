#pragma once

#include "sim/driver.h"

namespace pilotage {

/// A driver that works out each vehicle's controls, and takes the nearest discrete action where there is a table.
class Baseline : public Driver {
 public:
  void act(std::span<const World* const> worlds, std::span<float> actions) override;

 protected:
  /// `controls` are the vehicle's own, and start at 0. `place` is the world's index in the call to `act`.
  virtual void control(size_t place, const World& world, int agent, std::span<double> controls) = 0;
};

}  // namespace pilotage
