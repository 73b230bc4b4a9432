#include "parts/sensors/types.h"
#include "policy/encoders/target_encoder.h"
#include "world/episode.h"

namespace pilotage {
namespace {

/// Detects the vehicle's goal when it is in range and in line of sight.
class TargetSensor : public Sensor {
 public:
  TargetSensor(double range, std::shared_ptr<const Encoder> encoder) : Sensor(std::move(encoder)), range_(range) {}

  void measure(const WorldState& world, int vehicle, Random& /*noise*/, Reading& reading) const override {
    reading = Detection{inSight(world, vehicle)};
  }

  void sketch(const WorldState& world, int vehicle, Sketch& sketch) const override {
    if (inSight(world, vehicle))
      sketch.sightLines.push_back({world.vehicles[vehicle].pose.position, world.episode->goals[vehicle]->centre});
  }

 private:
  bool inSight(const WorldState& world, int vehicle) const {
    thread_local std::vector<Piece> pieces;
    const VehicleState& self = world.vehicles[vehicle];
    const std::optional<Goal>& goal = world.episode->goals[vehicle];
    if (!goal || (goal->centre - self.pose.position).length() > range_) return false;
    pieces.clear();
    world.collect(Box{}.including(self.pose.position).including(goal->centre), vehicle, pieces);
    bool hidden = false;
    for (const Piece& piece : pieces) {
      piece.forEachCrossing(self.pose.position, goal->centre - self.pose.position, [&](double share) {
        const double height = std::lerp(self.height, goal->height, share);
        hidden = hidden || (share >= 0 && share <= 1 && piece.shape->heights.overlaps({height, height}));
      });
    }
    return !hidden;
  }

  double range_;
};

}  // namespace

std::unique_ptr<Sensor> makeTargetSensor(Section& section, const SensorContext& context) {
  const double range = section.number("range", 10, {0.01, 1e5}, "m", "Measured level.");
  const int seen = context.signals.provide(section.name() + "_seen", "", "1 while the goal is sensed.");
  context.signals.want("goal_distance", section.place());
  return std::make_unique<TargetSensor>(range, std::make_shared<TargetEncoder>(section.name(), range, seen));
}

}  // namespace pilotage
