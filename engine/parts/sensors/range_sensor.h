#pragma once

#include "policy/encoders/scan_encoder.h"
#include "world/sensor.h"

namespace pilotage {

/// Sonar, lidar and radar alike: a fan of beams.
class RangeSensor : public Sensor {
 public:
  /// `noise` is a deviation in metres, and `dropout` the chance that a beam is lost.
  RangeSensor(const std::shared_ptr<const ScanEncoder>& encoder, double noise, double dropout)
      : Sensor(encoder), settings_(encoder->settings()), noise_(static_cast<float>(noise)), dropout_(dropout) {}

  const BeamFan& fan() const { return settings_.fan; }
  /// The true range of every beam with the sensor itself at `pose`.
  void scan(const WorldState& world, int vehicle, const Pose& pose, std::vector<float>& ranges) const;
  void measure(const WorldState& world, int vehicle, Random& noise, Reading& reading) const override;
  void sketch(const WorldState& world, int vehicle, Sketch& sketch) const override;

 private:
  Pose mounted(const WorldState& world, int vehicle) const;

  const ScanEncoder::Settings& settings_;
  float noise_;
  double dropout_;
};

/// Null if there is none.
const RangeSensor* firstRangeSensor(const std::vector<std::shared_ptr<const Sensor>>& sensors);

}  // namespace pilotage
