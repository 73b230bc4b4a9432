#pragma once

#include <array>
#include <cmath>

namespace pilotage {

/// The single-track model of a car with linear tyres and load transfer, as in CommonRoad and the F1TENTH simulator.
struct SingleTrack {
  enum Index { kEast, kNorth, kSteering, kVelocity, kYaw, kTurnRate, kSlip };
  using State = std::array<double, 7>;

  /// Below this speed, in m/s, the tyre equations are too stiff, and the wheels are taken not to slip.
  static constexpr double kSlipSpeed = 0.5;
  static constexpr double kGravity = 9.81;

  double wheelbase() const { return front + rear; }

  State slipping(const State& s, double steeringRate, double acceleration) const {
    const double grip = friction * mass / wheelbase();
    const double v = s[kVelocity];
    const double frontForce = grip * frontStiffness * (kGravity * rear - acceleration * height) *
                              (s[kSteering] - s[kSlip] - front * s[kTurnRate] / v);
    const double rearForce =
        grip * rearStiffness * (kGravity * front + acceleration * height) * (rear * s[kTurnRate] / v - s[kSlip]);
    return {v * std::cos(s[kYaw] + s[kSlip]),
            v * std::sin(s[kYaw] + s[kSlip]),
            steeringRate,
            acceleration,
            s[kTurnRate],
            (front * frontForce - rear * rearForce) / inertia,
            (frontForce + rearForce) / (mass * v) - s[kTurnRate]};
  }

  State rolling(const State& s, double steeringRate, double acceleration) const {
    return {s[kVelocity] * std::cos(s[kYaw]),
            s[kVelocity] * std::sin(s[kYaw]),
            steeringRate,
            acceleration,
            rollingTurnRate(s),
            0,
            0};
  }

  double rollingTurnRate(const State& s) const { return s[kVelocity] * std::tan(s[kSteering]) / wheelbase(); }

  /// A bound on how fast the slipping model's turn rate and slip settle, in 1/s.
  double stiffness(double speed) const {
    const double cornering = friction * kGravity * std::max(frontStiffness, rearStiffness);
    return cornering * std::max(1.0, mass * front * rear / inertia) * 1.5 / speed;
  }

  double mass = 0;     ///< kg
  double inertia = 0;  ///< kg m²
  double front = 0;    ///< m from the centre of mass to the axle
  double rear = 0;
  double height = 0;  ///< m, of the centre of mass
  double friction = 0;
  double frontStiffness = 0;  ///< 1/rad
  double rearStiffness = 0;
};

}  // namespace pilotage
