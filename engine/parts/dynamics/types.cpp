#include "parts/dynamics/types.h"

namespace pilotage {

using DynamicsFactory = std::unique_ptr<Dynamics>(Section&, SignalTable&);
DynamicsFactory makeConstantSpeed, makeAckermann, makeDifferentialDrive, makePointMass, makeTruck, makeMultirotor,
    makeBoat, makeFormulaDynamics;

std::unique_ptr<Dynamics> readDynamics(Section& section, SignalTable& signals) {
  static const std::vector<PartType<DynamicsFactory*>> types = {
      {"constant_speed", makeConstantSpeed},
      {"ackermann", makeAckermann},
      {"differential", makeDifferentialDrive},
      {"point_mass", makePointMass},
      {"truck", makeTruck},
      {"multirotor", makeMultirotor},
      {"boat", makeBoat},
      {"formulas", makeFormulaDynamics},
  };
  const auto* type = chooseType(section, types, "The model of motion.");
  return type != nullptr ? type->make(section, signals) : nullptr;
}

}  // namespace pilotage
