#include "parts/defined_value.h"
#include "parts/sensors/types.h"
#include "policy/encoders/signal_encoders.h"

namespace pilotage {

/// Observes one formula over the signals.
std::unique_ptr<Sensor> makeFormulaSensor(Section& section, const SensorContext& context) {
  Formulas formula;
  formula.read(section, "value", "The formula to observe.", context.signals);
  const std::optional<Range> span = section.optionalRange(
      "span", {}, "", "The values to expect, which a policy scales to ±1. Left out, a run measures them.");
  Segment segment = readValue(section, span.value_or(Range{-1, 1}));
  segment.measured = !span;
  return std::make_unique<Sensor>(std::make_shared<FormulaEncoder>(formula, std::move(segment)));
}

/// Gives a formula a name, for the sensors after it, the rewards and the end rules. It observes nothing.
std::unique_ptr<Sensor> makeSignalSensor(Section& section, const SensorContext& context) {
  context.signals.checkOwnName(section);
  Formulas formula;
  formula.read(section, "value", "The formula that the new signal stands for.", context.signals);
  return std::make_unique<Sensor>(
      std::make_shared<FormulaEncoder>(formula, context.signals.provideOwn(section.name(), "")));
}

/// Observes the states of the vehicle's dynamics model, such as its speed and steering angle.
std::unique_ptr<Sensor> makeOwnStateSensor(Section& section, const SensorContext& context) {
  std::vector<Segment> segments;
  std::vector<int> slots;
  for (const OwnState& state : context.dynamics.ownStates()) {
    slots.push_back(state.slot);
    segments.push_back(state.segment);
    segments.back().name = section.name() + "." + state.segment.name;
  }
  return std::make_unique<Sensor>(std::make_shared<SignalsEncoder>(std::move(segments), std::move(slots)));
}

}  // namespace pilotage
