#pragma once

#include <memory>
#include <vector>

#include "sim/driver.h"
#include "widgets/world/moment.h"

namespace pilotage {

/// Plays episodes at a human pace in worlds of its own, so watching changes nothing in training.
class Playback {
 public:
  /// At most `Driver::kMaxWorlds` worlds.
  Playback(std::shared_ptr<const Stage> stage, int worlds, std::unique_ptr<Driver> driver);

  void setDriver(std::unique_ptr<Driver> driver) {
    driver->takeOverFrom(*driver_);
    driver_ = std::move(driver);
  }
  /// Lets time pass. A finished episode stays in view for a moment, and then another begins.
  void advance(double seconds, double stepsPerSecond);

  size_t size() const { return lanes_.size(); }
  const Stage& stage() const { return *stage_; }
  /// Between the last two steps, so that motion is smooth at any pace.
  const Moment& moment(size_t world) const { return lanes_[world].moment; }

 private:
  struct Lane {
    World world;
    WorldState before;
    Moment moment;
    double rested = 0;  // s since the episode ended
  };

  void begin(Lane& lane);
  void stepAll();

  std::shared_ptr<const Stage> stage_;
  std::unique_ptr<Driver> driver_;
  std::vector<Lane> lanes_;
  std::vector<float> actions_;
  uint32_t episodes_ = 0;
  double phase_ = 0;  // share of a step since the last one
};

}  // namespace pilotage
