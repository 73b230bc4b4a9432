#include "parts/dynamics/integration.h"
#include "world/dynamics.h"

namespace pilotage {
namespace {

/// A surface boat in surge, sway and yaw, with linear and quadratic drag. Its velocities are through the water,
/// which carries it along; that is exact where the current changes little over a boat's length.
class Boat : public Dynamics {
 public:
  Boat(Section& section, SignalTable& signals)
      : surge_(readAxis(section.section("surge", "Along the hull: kg, and N for each m/s and for its square."),
                        {120, 20, 25})),
        sway_(readAxis(section.section("sway", "Across the hull, in the same units."), {160, 400, 200})),
        yaw_(readAxis(section.section("yaw", "Turning: kg m², and N m for each rad/s and for its square."),
                      {80, 140, 60})),
        thrust_(section.number("max_thrust", 250, {0.01, 1e9}, "N", "Ahead; a third of it astern.")),
        torque_(section.number("max_torque", 100, {0.01, 1e12}, "N m", "To either side.")) {
    addControl({"torque", "N m", -torque_, torque_, Mirror::Negated});
    addControl({"thrust", "N", -thrust_ / 3, thrust_, Mirror::Same});
    const double top = surge_.steadySpeed(thrust_);
    const double turn = yaw_.steadySpeed(torque_);
    surgeSlot_ = addState(signals, {"surge", 1, "m/s", -top, top, Scaling::Linear, Mirror::Same},
                          "Speed ahead through the water.");
    swaySlot_ = addState(signals, {"sway", 1, "m/s", -top / 2, top / 2, Scaling::Linear, Mirror::Negated},
                         "Speed to the left through the water.");
    addState(signals, {"yaw_rate", 1, "rad/s", -turn, turn, Scaling::Linear, Mirror::Negated},
             "Rate of turn, positive to the left.");
  }

  double longestSlice() const override { return 0.25; }
  double topSpeed() const override { return surge_.steadySpeed(thrust_); }

  Motion advance(VehicleState& vehicle, std::span<const double> controls, double seconds,
                 const Episode& /*episode*/) const override {
    using State = std::array<double, 7>;  // x, y, heading, surge, sway, yaw rate, path length
    std::vector<double>& signals = vehicle.signals;
    const Vec2 current = flowAt(vehicle);
    const auto overGround = [&](const State& s) { return Vec2{s[3], s[4]}.turnedBy(Vec2::polar(s[2])) + current; };
    const auto rates = [&](const State& s) {
      const Vec2 velocity = overGround(s);
      return State{velocity.x,
                   velocity.y,
                   s[5],
                   surge_.acceleration(controls[1] + sway_.inertia * s[4] * s[5], s[3]),
                   sway_.acceleration(-surge_.inertia * s[3] * s[5], s[4]),
                   yaw_.acceleration(controls[0] + (surge_.inertia - sway_.inertia) * s[3] * s[4], s[5]),
                   velocity.length()};
    };
    State state{0, 0, vehicle.pose.yaw, signals[surgeSlot_], signals[swaySlot_], signals[kYawRate], 0};
    const double settling = std::max({surge_.settlingRate(topSpeed()), sway_.settlingRate(topSpeed()),
                                      yaw_.settlingRate(yaw_.steadySpeed(torque_))});
    const int ticks = static_cast<int>(std::clamp(std::ceil(seconds * settling), 2.0, 1000.0));
    for (int i = 0; i < ticks; ++i) rungeKutta(state, seconds / ticks, rates);
    signals[surgeSlot_] = state[3];
    signals[swaySlot_] = state[4];
    signals[kYawRate] = state[5];
    signals[kSpeed] = overGround(state).length();
    return {{state[0], state[1]}, state[2] - vehicle.pose.yaw, state[6]};
  }

  void halt(VehicleState& vehicle, const Episode& episode) const override {
    Dynamics::halt(vehicle, episode);
    vehicle.signals[surgeSlot_] = vehicle.signals[swaySlot_] = 0;
  }

  void steer(const VehicleState& vehicle, Vec2 target, double pace, double /*seconds*/,
             std::span<double> controls) const override {
    const double bearing = vehicle.pose.toLocal(target).angle();
    controls[0] = 3 * torque_ * (bearing - 1.5 * yaw_.inertia / yaw_.linear * vehicle.signals[kYawRate]);
    controls[1] = thrust_ * pace * pace * std::max(0.1, std::cos(bearing));
  }

 private:
  struct Axis {
    double acceleration(double force, double speed) const {
      return (force - (linear + quadratic * std::abs(speed)) * speed) / inertia;
    }
    double steadySpeed(double force) const {
      return 2 * force / (linear + std::sqrt(linear * linear + 4 * quadratic * force));
    }
    double settlingRate(double speed) const { return (linear + 2 * quadratic * speed) / inertia; }

    double inertia;
    double linear;
    double quadratic;
  };

  static Axis readAxis(Section section, const Axis& usual) {
    return {section.number("inertia", usual.inertia, {0.01, 1e12}, "", "With the water that moves along."),
            section.number("linear_drag", usual.linear, {0.001, 1e12}, "", "Drag in proportion to speed."),
            section.number("quadratic_drag", usual.quadratic, {0, 1e12}, "", "Drag in proportion to its square.")};
  }

  Axis surge_;
  Axis sway_;
  Axis yaw_;
  double thrust_;
  double torque_;
  int surgeSlot_ = 0;
  int swaySlot_ = 0;
};

}  // namespace

std::unique_ptr<Dynamics> makeBoat(Section& section, SignalTable& signals) {
  return std::make_unique<Boat>(section, signals);
}

}  // namespace pilotage
