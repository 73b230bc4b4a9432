#include "world/dynamics.h"
#include "world/episode.h"

namespace pilotage {
namespace {

/// A hull that turns at once, then runs straight for the rest of the step.
class ConstantSpeed : public Dynamics {
 public:
  ConstantSpeed(Section& section, SignalTable& signals)
      : speed_(section.number("speed", 2, {0, 1e4}, "m/s", "Forward speed.")) {
    const double limit = section.number("max_turn_deg", 30, {0.01, 180}, "°", "The sharpest turn in one step.");
    addControl({"turn", "rad", -limit, limit, Mirror::Negated});
    addState(signals, {"speed", 1, "m/s", 0, std::max(speed_, 1e-3), Scaling::Linear, Mirror::Same},
             "Speed over the ground.");
  }

  void start(VehicleState& vehicle, const Episode& /*episode*/, int /*agent*/) const override {
    vehicle.signals[kSpeed] = speed_;
  }

  double turnAtOnce(std::span<const double> controls) const override { return controls[0]; }

  Motion advance(VehicleState& vehicle, std::span<const double> controls, double seconds,
                 const Episode& episode) const override {
    const Vec2 velocity = Vec2::polar(vehicle.pose.yaw, speed_) + flowAt(vehicle);
    vehicle.signals[kSpeed] = velocity.length();
    vehicle.signals[kYawRate] = controls[0] / episode.stage->task.step;
    return {velocity * seconds, 0, velocity.length() * seconds};
  }

  double topSpeed() const override { return speed_; }

  void steer(const VehicleState& vehicle, Vec2 target, double /*pace*/, double /*seconds*/,
             std::span<double> controls) const override {
    controls[0] = vehicle.pose.toLocal(target).angle();
  }

 private:
  double speed_;
};

}  // namespace

std::unique_ptr<Dynamics> makeConstantSpeed(Section& section, SignalTable& signals) {
  return std::make_unique<ConstantSpeed>(section, signals);
}

}  // namespace pilotage
