#include "parts/dynamics/integration.h"
#include "parts/dynamics/single_track.h"
#include "world/dynamics.h"

namespace pilotage {
namespace {

using enum SingleTrack::Index;

constexpr double kControlPeriod = 0.0125;  // s, of the steering servo and the speed controller

SingleTrack readSingleTrack(Section& section) {
  return {section.number("mass", 3.47, {0.1, 1e6}, "kg", "Mass."),
          section.number("inertia", 0.04712, {1e-3, 1e8}, "kg m²", "About the vertical axis."),
          section.number("front_axle", 0.15875, {0.01, 20}, "m", "From the centre of mass."),
          section.number("rear_axle", 0.17145, {0.01, 20}, "m", "From the centre of mass."),
          section.number("centre_height", 0.074, {0, 5}, "m", "Of the centre of mass."),
          section.number("friction", 0.523, {0.01, 3}, "", "Between tyre and ground."),
          section.number("front_stiffness", 4.718, {0.1, 50}, "1/rad", "Cornering stiffness."),
          section.number("rear_stiffness", 5.4562, {0.1, 50}, "1/rad", "Cornering stiffness.")};
}

/// A car that is given a steering angle and a speed to reach. The defaults are the F1TENTH simulator's.
class Ackermann : public Dynamics {
 public:
  Ackermann(Section& section, SignalTable& signals)
      : model_(readSingleTrack(section)),
        maxSteering_(section.number("max_steering_deg", 24.0012, {1, 80}, "°", "Full lock.")),
        steeringRate_(section.number("steering_rate_deg", 183.3465, {1, 1e4}, "°/s", "How fast the wheels turn.")),
        maxSpeed_(section.number("max_speed", 3, {0.01, 200}, "m/s",
                                 "The highest speed that can be asked for. It has no reverse.")),
        speedGain_(
            section.number("speed_gain", 2.146, {0.01, 50}, "1/s", "Acceleration for each m/s of missing speed.")),
        maxAcceleration_(section.number("max_acceleration", 7.51, {0.01, 50}, "m/s²", "The limit on that.")),
        braking_(section.number("braking", 8.26, {0.01, 50}, "m/s²", "Applied while it is faster than asked.")) {
    addControl({"steer", "rad", -maxSteering_, maxSteering_, Mirror::Negated});
    addControl({"target_speed", "m/s", 0, maxSpeed_, Mirror::Same});
    const double fastestTurn = maxSpeed_ * std::tan(maxSteering_) / model_.wheelbase();
    addState(signals, {"speed", 1, "m/s", 0, maxSpeed_, Scaling::Linear, Mirror::Same}, "Speed over the ground.");
    steering_ =
        addState(signals, {"steering", 1, "rad", -maxSteering_, maxSteering_, Scaling::Linear, Mirror::Negated},
                 "Angle of the front wheels.");
    addState(signals, {"yaw_rate", 1, "rad/s", -fastestTurn, fastestTurn, Scaling::Linear, Mirror::Negated},
             "Rate of turn, positive to the left.");
    slip_ = signals.provide("slip", "rad", "From the heading to the direction of travel.");
  }

  double longestSlice() const override { return 0.05; }
  double topSpeed() const override { return maxSpeed_; }

  Motion advance(VehicleState& vehicle, std::span<const double> controls, double seconds,
                 const Episode& /*episode*/) const override {
    std::vector<double>& signals = vehicle.signals;
    SingleTrack::State state{
        0, 0, signals[steering_], signals[kSpeed], vehicle.pose.yaw, signals[kYawRate], signals[slip_]};
    double length = 0;
    for (double left = seconds; left > 1e-12;) {
      const double speedBefore = state[kVelocity];
      const double tick = integrate(state, controls, std::min(left, kControlPeriod));
      length += std::abs(speedBefore + state[kVelocity]) / 2 * tick;  // the acceleration is steady within a tick
      left -= tick;
    }
    signals[steering_] = state[kSteering];
    signals[kSpeed] = std::max(0.0, state[kVelocity]);
    signals[kYawRate] = state[kTurnRate];
    signals[slip_] = state[kSlip];
    return {{state[kEast], state[kNorth]}, state[kYaw] - vehicle.pose.yaw, length};
  }

  /// Pure pursuit.
  void steer(const VehicleState& vehicle, Vec2 target, double pace, double /*seconds*/,
             std::span<double> controls) const override {
    const Vec2 ahead = vehicle.pose.toLocal(target);
    const double lookahead = std::min(ahead.length(), 4 * model_.wheelbase()) + 1e-6;
    controls[0] = ahead.x > 0 ? std::atan(2 * model_.wheelbase() * std::sin(ahead.angle()) / lookahead)
                              : std::copysign(maxSteering_, ahead.y);
    controls[1] = pace * maxSpeed_;
  }

 private:
  /// Advances by at most `longest`, and returns by how much.
  double integrate(SingleTrack::State& state, std::span<const double> controls, double longest) const {
    const bool slips = state[kVelocity] >= SingleTrack::kSlipSpeed;
    const double seconds =
        slips ? std::min({longest, 2 / model_.stiffness(state[kVelocity]), state[kVelocity] / (4 * braking_)})
              : longest;
    const double rate = std::clamp((controls[0] - state[kSteering]) / seconds, -steeringRate_, steeringRate_);
    const double missing = controls[1] - state[kVelocity];
    const double acceleration =
        missing > 0 ? std::min(speedGain_ * missing, maxAcceleration_) : std::max(missing / seconds, -braking_);
    rungeKutta(state, seconds, [&](const SingleTrack::State& s) {
      return slips ? model_.slipping(s, rate, acceleration) : model_.rolling(s, rate, acceleration);
    });
    if (!slips) {
      state[kTurnRate] = model_.rollingTurnRate(state);
      state[kSlip] = 0;
    }
    return seconds;
  }

  SingleTrack model_;
  double maxSteering_;
  double steeringRate_;
  double maxSpeed_;
  double speedGain_;
  double maxAcceleration_;
  double braking_;
  int steering_ = 0;
  int slip_ = 0;
};

}  // namespace

std::unique_ptr<Dynamics> makeAckermann(Section& section, SignalTable& signals) {
  return std::make_unique<Ackermann>(section, signals);
}

}  // namespace pilotage
