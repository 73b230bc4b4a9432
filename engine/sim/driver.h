#pragma once

#include <functional>
#include <memory>
#include <span>

#include "sim/world.h"

namespace pilotage {

/// Chooses actions for a few worlds at a time: a trained policy, or a baseline. Used by one thread.
class Driver {
 public:
  static constexpr int kMaxWorlds = 16;

  virtual ~Driver() = default;

  /// Writes [world, agent, action]. A world keeps its place in `worlds` through an episode; null ones are skipped.
  /// What one world gets does not depend on the others.
  virtual void act(std::span<const World* const> worlds, std::span<float> actions) = 0;
  /// By agent, for the first world of the last `act`. Empty for a driver that has none.
  virtual std::vector<Thought> thoughts() { return {}; }
  /// For replacing another driver in the middle of its episodes: keeps what it remembered, where that is possible.
  virtual void takeOverFrom(const Driver& /*other*/) {}
};

using DriverFactory = std::function<std::unique_ptr<Driver>()>;

}  // namespace pilotage
