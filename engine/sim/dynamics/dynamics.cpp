#include "sim/dynamics/dynamics.h"

namespace pilotage {

using DynamicsFactory = std::unique_ptr<Dynamics>(Section&, SignalTable&);
DynamicsFactory makeConstantSpeed, makeAckermann, makeDifferentialDrive, makePointMass, makeTruck, makeMultirotor,
    makeBoat, makeFormulaDynamics;

std::unique_ptr<Dynamics> Dynamics::read(Section& section, SignalTable& signals) {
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

Segment readValue(Section& section, std::string_view spanHelp) {
  const Range span = section.range("span", {-1, 1}, {}, "", spanHelp);
  if (span.fixed()) section.error("span", "give a range such as -1..1");
  const std::string unit = section.text("unit", "", "Its unit, for labels.");
  const int mirror =
      section.choice("mirrored", {"unknown", "same", "negated"},
                     "What it is in a world reflected from left to right; `training.replay.mirror` needs it.");
  return {section.name(), 1, unit, span.low, span.high, Scaling::Linear, static_cast<Mirror>(mirror)};
}

void Dynamics::halt(VehicleState& vehicle, const Episode& /*episode*/) const {
  vehicle.signals[kSpeed] = 0;
  vehicle.signals[kYawRate] = 0;
}

int Dynamics::addState(SignalTable& signals, Segment segment, std::string_view help) {
  const int slot = signals.provide(segment.name, segment.unit, help);
  ownStates_.push_back({slot, std::move(segment)});
  return slot;
}

}  // namespace pilotage
