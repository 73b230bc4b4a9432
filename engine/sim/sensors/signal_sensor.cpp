#include "sim/formulas.h"
#include "sim/sensors/sensor.h"

namespace pilotage {
namespace {

/// Gives a formula a name, for the sensors after it, the rewards and the end rules. It observes nothing.
class SignalSensor : public Sensor {
 public:
  SignalSensor(Section& section, SignalTable& signals) {
    signals.checkOwnName(section);
    formula_.read(section, "value", "The formula that the new signal stands for.", signals);
    slot_ = signals.provideOwn(section.name(), "");
  }

  void sense(WorldState& world, int vehicle, std::span<float> /*values*/) const override {
    std::vector<double>& signals = world.vehicles[vehicle].signals;
    signals[slot_] = formula_.evaluate(signals)[0];
  }

  std::string definedSignal() const override { return formula_.text(); }

 private:
  Formulas formula_;
  int slot_ = 0;
};

}  // namespace

std::unique_ptr<Sensor> makeSignalSensor(Section& section, const SensorContext& context) {
  return std::make_unique<SignalSensor>(section, context.signals);
}

}  // namespace pilotage
