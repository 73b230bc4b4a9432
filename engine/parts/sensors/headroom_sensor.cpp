#include "parts/sensors/types.h"
#include "policy/encoders/headroom_encoder.h"
#include "world/headroom.h"

namespace pilotage {
namespace {

/// Two rays, straight down and straight up from the vehicle's centre.
class HeadroomSensor : public Sensor {
 public:
  using Sensor::Sensor;

  void measure(const WorldState& world, int vehicle, Random& /*noise*/, Reading& reading) const override {
    const double height = world.vehicles[vehicle].height;
    const Heights room = headroom(world, vehicle, true);
    reading = Headroom{height - room.low, room.high - height};
  }
};

}  // namespace

std::unique_ptr<Sensor> makeHeadroomSensor(Section& section, const SensorContext& /*context*/) {
  const double range = section.number("range", 3, {0.01, 1e5}, "m", "What a ray reads if it hits nothing.");
  return std::make_unique<HeadroomSensor>(std::make_shared<HeadroomEncoder>(section.name(), range));
}

}  // namespace pilotage
