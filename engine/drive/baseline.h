#pragma once

#include "world/driver.h"
#include "world/world.h"

namespace pilotage {

/// A driver that works out each vehicle's controls, and takes the nearest discrete action where there is a table.
class Baseline : public Driver {
 public:
  void act(int group, std::span<const Turn> turns) const override;

 protected:
  /// `controls` are the vehicle's own, and start at 0.
  virtual void control(World& world, int agent, std::span<double> controls) const = 0;
};

}  // namespace pilotage
