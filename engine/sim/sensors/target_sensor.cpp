#include "sim/episode.h"
#include "sim/sensors/sensor.h"

namespace pilotage {
namespace {

/// Senses the vehicle's goal only when it is in range and in line of sight. Otherwise it reads zeros.
class TargetSensor : public Sensor {
 public:
  TargetSensor(Section& section, SignalTable& signals)
      : range_(section.number("range", 10, {0.01, 1e5}, "m", "Measured level.")),
        seen_(signals.provide(section.name() + "_seen", "", "1 while the goal is sensed.")) {
    signals.want("goal_distance", section.place());
    addSegment({section.name() + ".seen", 1, "", -1, 1, Scaling::Linear, Mirror::Same});
    addSegment({section.name() + ".distance", 1, "m", -range_, range_, Scaling::Linear, Mirror::Same});
    addSegment({section.name() + ".bearing", 1, "rad", -kPi / 2, kPi / 2, Scaling::Linear, Mirror::Negated});
  }

  void sense(WorldState& world, int vehicle, std::span<float> values) const override {
    std::vector<double>& signals = world.vehicles[vehicle].signals;
    signals[seen_] = inSight(world, vehicle) ? 1 : 0;
    values[0] = static_cast<float>(signals[seen_]);
    values[1] = static_cast<float>(signals[seen_] * signals[kGoalDistance]);
    values[2] = static_cast<float>(signals[seen_] * signals[kHeadingError]);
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
  int seen_;
};

}  // namespace

std::unique_ptr<Sensor> makeTargetSensor(Section& section, const SensorContext& context) {
  return std::make_unique<TargetSensor>(section, context.signals);
}

}  // namespace pilotage
