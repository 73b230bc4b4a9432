#include "sim/sensors/sensor.h"

namespace pilotage {
namespace {

/// Observes the states of the vehicle's dynamics model, such as its speed and steering angle.
class OwnStateSensor : public Sensor {
 public:
  OwnStateSensor(const Section& section, const Dynamics& dynamics) {
    for (auto [slot, segment] : dynamics.ownStates()) {
      slots_.push_back(slot);
      segment.name = section.name() + "." + segment.name;
      addSegment(std::move(segment));
    }
  }

  void sense(WorldState& world, int vehicle, std::span<float> values) const override {
    const std::vector<double>& signals = world.vehicles[vehicle].signals;
    for (size_t i = 0; i < slots_.size(); ++i) values[i] = static_cast<float>(signals[slots_[i]]);
  }

 private:
  std::vector<int> slots_;
};

}  // namespace

std::unique_ptr<Sensor> makeOwnStateSensor(Section& section, const SensorContext& context) {
  return std::make_unique<OwnStateSensor>(section, context.dynamics);
}

}  // namespace pilotage
