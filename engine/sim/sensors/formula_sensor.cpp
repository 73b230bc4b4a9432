#include "sim/formulas.h"
#include "sim/sensors/sensor.h"

namespace pilotage {
namespace {

/// Observes one formula over the signals.
class FormulaSensor : public Sensor {
 public:
  FormulaSensor(Section& section, const SensorContext& context) {
    formula_.read(section, "value", "The formula to observe.", context.signals);
    addSegment(readValue(section, "The values to expect; a policy scales them to ±1."));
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
