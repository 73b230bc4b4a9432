#include "sim/dynamics/dynamics.h"

namespace pilotage {

using DynamicsFactory = std::unique_ptr<Dynamics>(Section&, SignalTable&);
DynamicsFactory makeConstantSpeed, makeAckermann, makeDifferentialDrive;

std::unique_ptr<Dynamics> Dynamics::read(Section& section, SignalTable& signals) {
  static const std::vector<PartType<DynamicsFactory*>> types = {
      {"constant_speed", makeConstantSpeed},
      {"ackermann", makeAckermann},
      {"differential", makeDifferentialDrive},
  };
  const auto* type = chooseType(section, types, "The model of motion.");
  return type != nullptr ? type->make(section, signals) : nullptr;
}

void Dynamics::halt(VehicleState& vehicle) const {
  vehicle.signals[kSpeed] = 0;
  vehicle.signals[kYawRate] = 0;
}

int Dynamics::addState(SignalTable& signals, Segment segment, std::string_view help) {
  const int slot = signals.provide(segment.name, segment.unit, help);
  ownStates_.push_back({slot, std::move(segment)});
  return slot;
}

}  // namespace pilotage
