#include "parts/dynamics/integration.h"
#include "world/dynamics.h"

namespace pilotage {
namespace {

/// A small drone that flies at the velocities it is given, relative to the air.
class Multirotor : public Dynamics {
 public:
  Multirotor(Section& section, SignalTable& signals)
      : forward_(section.number("max_forward", 2, {0.01, 100}, "m/s", "Straight ahead.")) {
    const double other = section.number("max_other", 1, {0.01, 100}, "m/s", "Backwards, sideways, up or down.");
    const double turnRate = section.number("max_turn_rate_deg", 90, {1, 3600}, "°/s", "The fastest turn.");
    addControl({"forward", "m/s", -other, forward_, Mirror::Same});
    addControl({"sideways", "m/s", -other, other, Mirror::Negated});
    addControl({"turn_rate", "rad/s", -turnRate, turnRate, Mirror::Negated});
    addControl({"climb", "m/s", -other, other, Mirror::Same});
    ahead_ = addState(signals, {"speed_ahead", 1, "m/s", -other, forward_, Scaling::Linear, Mirror::Same},
                      "Velocity along the heading.");
    left_ = addState(signals, {"speed_left", 1, "m/s", -other, other, Scaling::Linear, Mirror::Negated},
                     "Velocity to the left of the heading.");
    addState(signals, {"yaw_rate", 1, "rad/s", -turnRate, turnRate, Scaling::Linear, Mirror::Negated},
             "Rate of turn, positive to the left.");
    up_ = addState(signals, {"speed_up", 1, "m/s", -other, other, Scaling::Linear, Mirror::Same}, "Rate of climb.");
  }

  double topSpeed() const override { return 0; }
  double longestSlice() const override { return 0.25; }

  Motion advance(VehicleState& vehicle, std::span<const double> controls, double seconds,
                 const Episode& /*episode*/) const override {
    const Vec2 velocity{controls[0], controls[1]};
    const Vec2 wind = flowAt(vehicle);
    const auto groundSpeedAt = [&](double time) {
      if (wind == Vec2{}) return velocity.length();
      return (velocity.turnedBy(Vec2::polar(vehicle.pose.yaw + controls[2] * time)) + wind).length();
    };
    vehicle.signals[ahead_] = velocity.x;
    vehicle.signals[left_] = velocity.y;
    vehicle.signals[kSpeed] = groundSpeedAt(seconds);
    vehicle.signals[kYawRate] = controls[2];
    vehicle.signals[up_] = controls[3];
    const double turn = controls[2] * seconds;
    return {(velocity.turnedBy(Vec2::polar(vehicle.pose.yaw + turn / 2)) + wind) * seconds, turn,
            pathLength(seconds, groundSpeedAt), controls[3] * seconds};
  }

  void steer(const VehicleState& vehicle, Vec2 target, double pace, double seconds,
             std::span<double> controls) const override {
    const double bearing = vehicle.pose.toLocal(target).angle();
    controls[0] = std::abs(bearing) < 0.25 ? pace * forward_ : 0;
    controls[2] = bearing / seconds;
  }

 private:
  double forward_;
  int ahead_ = 0;
  int left_ = 0;
  int up_ = 0;
};

}  // namespace

std::unique_ptr<Dynamics> makeMultirotor(Section& section, SignalTable& signals) {
  return std::make_unique<Multirotor>(section, signals);
}

}  // namespace pilotage
