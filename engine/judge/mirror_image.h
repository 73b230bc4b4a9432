#pragma once

#include <optional>
#include <vector>

#include "world/episode.h"

namespace pilotage {

/// Reflection in a line that runs along x or along y.
struct Reflection {
  Vec2 ofVector(Vec2 vector) const { return alongX ? Vec2{vector.x, -vector.y} : Vec2{-vector.x, vector.y}; }
  Pose ofPose(const Pose& pose) const {
    return {through + ofVector(pose.position - through), wrapAngle(alongX ? -pose.yaw : kPi - pose.yaw)};
  }

  bool alongX = true;
  Vec2 through;
};

/// Follows a vehicle of a real world, and works out what it would sense in that world's reflection.
///
/// The built-in signals are the real vehicle's, reflected. The states and signals that the scenario defines by
/// formulas are the image's own, computed from those. Without a reflection it is a plain copy, to compare with.
class MirrorImage {
 public:
  /// `formulaSensors` are those of the vehicle's sensors, by index, that only evaluate a formula.
  MirrorImage(const WorldState& start, int agent, std::optional<Reflection> reflection,
              std::vector<size_t> formulaSensors);

  /// Follows one step, which led to `real`. Returns the mean rates at which its own dynamics would have moved it.
  Motion follow(const WorldState& real);

  const std::vector<double>& signals() const { return world_.vehicles[agent_].signals; }
  const std::vector<size_t>& formulaSensors() const { return formulaSensors_; }
  /// Of one of those.
  float reading(size_t sensor) const { return readings_[sensor]; }

 private:
  const Stage& stage() const { return *world_.episode->stage; }
  double reflected(const VehicleState& real, int slot) const { return signs_[slot] * real.signals[slot]; }
  void copyBuiltInSignals(const VehicleState& real);
  void evaluateSensors();

  WorldState world_;
  int agent_;
  std::optional<Reflection> reflection_;
  std::vector<size_t> formulaSensors_;
  std::vector<double> signs_;  // by slot
  std::vector<float> readings_;
};

}  // namespace pilotage
