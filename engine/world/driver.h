#pragma once

#include <memory>
#include <span>

#include "base/spaces.h"

namespace pilotage {

class World;

/// A decision that is due for one group of vehicles in one world.
struct Turn {
  World* world = nullptr;
  std::span<float> actions;     ///< [member of the group, value]
  std::span<Readout> readouts;  ///< by member, if they are wanted; a driver that has none leaves them
};

/// Chooses actions: a trained policy, or a baseline. It is immutable, and any number of threads may share it. What
/// it must remember it keeps in the vehicles' `DriverMemory`, so a copy of a world's state holds that too.
class Driver {
 public:
  static constexpr size_t kMostTurns = 16;

  virtual ~Driver() = default;
  /// For that group in each turn's stage. What one world gets does not depend on the others.
  virtual void act(int group, std::span<const Turn> turns) const = 0;
};

using SharedDriver = std::shared_ptr<const Driver>;

}  // namespace pilotage
