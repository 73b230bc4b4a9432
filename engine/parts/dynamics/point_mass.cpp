#include "parts/dynamics/integration.h"
#include "world/dynamics.h"

namespace pilotage {
namespace {

/// Driven by a force in any direction, against drag in proportion to its speed through the air. It never turns.
class PointMass : public Dynamics {
 public:
  PointMass(Section& section, SignalTable& signals)
      : thrust_(section.number("thrust", 10, {0.01, 1e3}, "m/s²", "The most that the two controls give together.")),
        drag_(section.number("drag", 1, {0.01, 100}, "1/s", "Deceleration for each m/s.")) {
    addControl({"thrust_ahead", "m/s²", -thrust_, thrust_, Mirror::Same});
    addControl({"thrust_left", "m/s²", -thrust_, thrust_, Mirror::Negated});
    const double top = thrust_ / drag_;
    ahead_ = addState(signals, {"speed_ahead", 1, "m/s", -top, top, Scaling::Linear, Mirror::Same},
                      "Velocity along the heading.");
    left_ = addState(signals, {"speed_left", 1, "m/s", -top, top, Scaling::Linear, Mirror::Negated},
                     "Velocity to the left of the heading.");
  }

  bool turns() const override { return false; }
  double longestSlice() const override { return 0.125; }
  double topSpeed() const override { return thrust_ / drag_; }

  Motion advance(VehicleState& vehicle, std::span<const double> controls, double seconds,
                 const Episode& /*episode*/) const override {
    const Vec2 axis = Vec2::polar(vehicle.pose.yaw);
    const Vec2 asked{controls[0], controls[1]};
    const Vec2 terminal =
        asked * (std::min(1.0, thrust_ / asked.length()) / drag_) + flowAt(vehicle).seenAlong(axis);
    const Vec2 excess = Vec2{vehicle.signals[ahead_], vehicle.signals[left_]} - terminal;
    const double kept = std::exp(-drag_ * seconds);
    const Vec2 velocity = terminal + excess * kept;
    vehicle.signals[ahead_] = velocity.x;
    vehicle.signals[left_] = velocity.y;
    vehicle.signals[kSpeed] = velocity.length();
    const auto speedAt = [&](double time) { return (terminal + excess * std::exp(-drag_ * time)).length(); };
    return {(terminal * seconds + excess * ((1 - kept) / drag_)).turnedBy(axis), 0, pathLength(seconds, speedAt)};
  }

  void halt(VehicleState& vehicle, const Episode& episode) const override {
    Dynamics::halt(vehicle, episode);
    vehicle.signals[ahead_] = vehicle.signals[left_] = 0;
  }

  void steer(const VehicleState& vehicle, Vec2 target, double pace, double seconds,
             std::span<double> controls) const override {
    const Vec2 wanted = Vec2::polar(vehicle.pose.toLocal(target).angle(), pace * topSpeed());
    const Vec2 thrust =
        wanted * drag_ + (wanted - Vec2{vehicle.signals[ahead_], vehicle.signals[left_]}) * (0.5 / seconds);
    const double scale = std::min(1.0, thrust_ / thrust.length());
    controls[0] = thrust.x * scale;
    controls[1] = thrust.y * scale;
  }

 private:
  double thrust_;
  double drag_;
  int ahead_ = 0;
  int left_ = 0;
};

}  // namespace

std::unique_ptr<Dynamics> makePointMass(Section& section, SignalTable& signals) {
  return std::make_unique<PointMass>(section, signals);
}

}  // namespace pilotage
