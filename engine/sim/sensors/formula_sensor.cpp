#include "sim/formulas.h"
#include "sim/sensors/sensor.h"

namespace pilotage {
namespace {

/// Observes one formula over the signals.
class FormulaSensor : public Sensor {
 public:
  FormulaSensor(Section& section, const SensorContext& context) {
    formula_.read(section, "value", "The formula to observe.", context.signals);
    const Range span = section.range("span", {-1, 1}, {}, "", "The values to expect; a policy scales them to ±1.");
    if (span.fixed()) section.error("span", "give a range such as -1..1");
    const std::string unit = section.text("unit", "", "The value's unit, for labels.");
    const int mirror =
        section.choice("mirrored", {"unknown", "same", "negated"},
                       "The value in a world reflected from left to right; `training.mirror` needs it.");
    addSegment({section.name(), 1, unit, span.low, span.high, Scaling::Linear, static_cast<Mirror>(mirror)});
  }

  void sense(WorldState& world, int vehicle, std::span<float> values) const override {
    values[0] = static_cast<float>(formula_.evaluate(world.vehicles[vehicle].signals)[0]);
  }

 private:
  Formulas formula_;
};

}  // namespace

std::unique_ptr<Sensor> makeFormulaSensor(Section& section, const SensorContext& context) {
  return std::make_unique<FormulaSensor>(section, context);
}

}  // namespace pilotage
