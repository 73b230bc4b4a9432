#include "sim/headroom.h"
#include "sim/sensors/sensor.h"

namespace pilotage {
namespace {

/// Two rays, straight down and straight up from the vehicle's centre.
class HeadroomSensor : public Sensor {
 public:
  explicit HeadroomSensor(Section& section)
      : range_(section.number("range", 3, {0.01, 1e5}, "m", "What a ray reads if it hits nothing.")) {
    addSegment({section.name(), 2, "m", 0, range_, Scaling::Linear, Mirror::Same, range_});
  }

  void sense(WorldState& world, int vehicle, std::span<float> values) const override {
    const VehicleState& self = world.vehicles[vehicle];
    const Heights room = headroom(world, vehicle, true);
    values[0] = static_cast<float>(std::min(range_, self.height - room.low));
    values[1] = static_cast<float>(std::min(range_, room.high - self.height));
  }

 private:
  double range_;
};

}  // namespace

std::unique_ptr<Sensor> makeHeadroomSensor(Section& section, const SensorContext& /*context*/) {
  return std::make_unique<HeadroomSensor>(section);
}

}  // namespace pilotage
