#pragma once

#include "world/dynamics.h"
#include "world/sensor.h"

namespace pilotage {

/// What a sensor may consult while it is being read from a scenario.
struct SensorContext {
  SignalTable& signals;
  const Dynamics& dynamics;
  const std::vector<std::shared_ptr<const Sensor>>& earlier;  ///< of the same vehicle
};

/// Reads one entry of `sensors`. Null if its type is unknown.
std::unique_ptr<Sensor> readSensor(Section& section, const SensorContext& context);

}  // namespace pilotage
