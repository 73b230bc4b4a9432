#pragma once

#include "sim/sensors/beam_fan.h"
#include "sim/sensors/sensor.h"

namespace pilotage {

/// Sonar, lidar and radar alike: a fan of beams, observed one by one or as the means of groups.
class RangeSensor : public Sensor {
 public:
  RangeSensor(Section& section, const SensorContext& context);

  const BeamFan& fan() const { return fan_; }
  int groupSize() const { return groupSize_; }
  /// In metres ahead of the vehicle's centre.
  double offset() const { return offset_; }
  bool turnsWithVehicle() const { return turnsWithVehicle_; }
  /// The true range of every beam with the sensor itself at `pose`. Valid until this thread's next scan.
  std::span<float> scan(const WorldState& world, int vehicle, const Pose& pose) const;

  void sense(WorldState& world, int vehicle, std::span<float> values) const override;
  void sketch(const WorldState& world, int vehicle, Sketch& sketch) const override;

 private:
  Pose mounted(const WorldState& world, int vehicle) const;

  BeamFan fan_;
  int groupSize_;
  double offset_;
  float noise_;
  double dropout_;
  bool turnsWithVehicle_;
  int nearestSlot_;
};

/// Null if there is none.
const RangeSensor* firstRangeSensor(const std::vector<std::shared_ptr<const Sensor>>& sensors);

}  // namespace pilotage
