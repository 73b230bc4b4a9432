#include "parts/sensors/types.h"

namespace pilotage {

using SensorFactory = std::unique_ptr<Sensor>(Section&, const SensorContext&);
SensorFactory makeRangeSensor, makeFormulaSensor, makeOwnStateSensor, makeVisitsSensor, makeSignalSensor,
    makeNearestSensor, makeTargetSensor, makeHeadroomSensor;

std::unique_ptr<Sensor> readSensor(Section& section, const SensorContext& context) {
  static const std::vector<PartType<SensorFactory*>> types = {
      {"range", makeRangeSensor},   {"formula", makeFormulaSensor},   {"own_state", makeOwnStateSensor},
      {"visits", makeVisitsSensor}, {"signal", makeSignalSensor},     {"nearest", makeNearestSensor},
      {"target", makeTargetSensor}, {"headroom", makeHeadroomSensor},
  };
  const auto* type = chooseType(section, types, "What it measures.");
  return type != nullptr ? type->make(section, context) : nullptr;
}

}  // namespace pilotage
