#include "parts/dynamics/integration.h"
#include "world/dynamics.h"

namespace pilotage {
namespace {

/// Two driven wheels that do not slip, given a turn rate and a speed to reach.
class DifferentialDrive : public Dynamics {
 public:
  DifferentialDrive(Section& section, SignalTable& signals)
      : track_(section.number("track", 0.3, {0.01, 20}, "m", "Between the wheels.")),
        maxSpeed_(
            section.number("max_speed", 1, {0.01, 100}, "m/s", "Of either wheel, so turning costs forward speed.")),
        acceleration_(section.number("acceleration", 2, {0.01, 100}, "m/s²", "Of either wheel.")) {
    const double turnRate =
        section.number("max_turn_rate_deg", 120, {1, 3600}, "°/s", "The fastest turn that can be asked for.");
    const double reverse =
        section.number("max_reverse", 0, {0, 100}, "m/s", "The fastest reversing that can be asked for.");
    addControl({"turn_rate", "rad/s", -turnRate, turnRate, Mirror::Negated});
    addControl({"target_speed", "m/s", -reverse, maxSpeed_, Mirror::Same});
    addState(signals, {"speed", 1, "m/s", -reverse, maxSpeed_, Scaling::Linear, Mirror::Same},
             "Speed over the ground.");
    addState(signals, {"yaw_rate", 1, "rad/s", -turnRate, turnRate, Scaling::Linear, Mirror::Negated},
             "Rate of turn, positive to the left.");
  }

  double longestSlice() const override { return 0.1; }
  double topSpeed() const override { return maxSpeed_; }

  Motion advance(VehicleState& vehicle, std::span<const double> controls, double seconds,
                 const Episode& /*episode*/) const override {
    double& speed = vehicle.signals[kSpeed];
    double& yawRate = vehicle.signals[kYawRate];
    const double scale = std::min(1.0, maxSpeed_ / (std::abs(controls[1]) + std::abs(controls[0]) * track_ / 2));
    const auto wheel = [&](double side) {
      const double now = speed + side * yawRate * track_ / 2;
      const double wanted = scale * (controls[1] + side * controls[0] * track_ / 2);
      return now + std::clamp(wanted - now, -acceleration_ * seconds, acceleration_ * seconds);
    };
    const double left = wheel(-1);
    const double right = wheel(1);
    const double distance = (speed + (left + right) / 2) / 2 * seconds;
    const double turn = (yawRate + (right - left) / track_) / 2 * seconds;
    const double length = pathLength(
        seconds, [&](double time) { return std::abs(std::lerp(speed, (left + right) / 2, time / seconds)); });
    speed = (left + right) / 2;
    yawRate = (right - left) / track_;
    const double chord = turn == 0 ? distance : distance * std::sin(turn / 2) / (turn / 2);
    return {Vec2::polar(vehicle.pose.yaw + turn / 2, chord), turn, length};
  }

  void steer(const VehicleState& vehicle, Vec2 target, double pace, double seconds,
             std::span<double> controls) const override {
    const double bearing = vehicle.pose.toLocal(target).angle();
    controls[0] = bearing / std::max(2 * seconds, 0.3);
    controls[1] = pace * maxSpeed_ * std::max(0.0, 1 - bearing * bearing);
  }

 private:
  double track_;
  double maxSpeed_;
  double acceleration_;
};

}  // namespace

std::unique_ptr<Dynamics> makeDifferentialDrive(Section& section, SignalTable& signals) {
  return std::make_unique<DifferentialDrive>(section, signals);
}

}  // namespace pilotage
