#pragma once

#include <memory>
#include <span>
#include <vector>

#include "formulas/signals.h"
#include "world/state.h"

namespace pilotage {

/// A change of pose, made at a steady rate.
struct Motion {
  Vec2 shift;
  double turn = 0;
  double pathLength = 0;  ///< m over the ground, along the curve of which `shift` is the chord
  double rise = 0;        ///< m, made after the rest
};

/// A signal that a vehicle knows of itself, with the range that a policy should expect.
struct OwnState {
  int slot = 0;
  Segment segment;
};

/// How controls move a vehicle. A model is immutable and shared; its state lives in the vehicle's signals.
class Dynamics {
 public:
  virtual ~Dynamics() = default;

  const std::vector<Control>& controls() const { return controls_; }
  const std::vector<OwnState>& ownStates() const { return ownStates_; }

  /// Sets the state at the start of an episode. All signals are 0 before.
  virtual void start(VehicleState& /*vehicle*/, const Episode& /*episode*/, int /*agent*/) const {}
  virtual bool followsRoute() const { return false; }
  /// Whether its heading can change.
  virtual bool turns() const { return true; }
  /// An angle to turn by before any time passes.
  virtual double turnAtOnce(std::span<const double> /*controls*/) const { return 0; }
  /// The longest time, in seconds, over which the path is straight enough to sweep for contacts in one go.
  virtual double longestSlice() const { return kInfinity; }
  /// Integrates the state, and returns the motion that the physics should make. Leaves the pose alone.
  virtual Motion advance(VehicleState& vehicle, std::span<const double> controls, double seconds,
                         const Episode& episode) const = 0;
  /// Called when a contact has stopped the vehicle.
  virtual void halt(VehicleState& vehicle, const Episode& /*episode*/) const {
    vehicle.signals[kSpeed] = vehicle.signals[kYawRate] = 0;
  }
  /// In m/s; 0 for a model that `steer` cannot take to any point of the plane.
  virtual double topSpeed() const = 0;
  /// If not, `steer` throws.
  virtual bool hasSteeringRule() const { return true; }
  /// Controls that head for a point. `pace` is a share of the top speed, and `seconds` the length of a step.
  virtual void steer(const VehicleState& vehicle, Vec2 target, double pace, double seconds,
                     std::span<double> controls) const = 0;

 protected:
  static Vec2 flowAt(const VehicleState& vehicle) { return {vehicle.signals[kFlowX], vehicle.signals[kFlowY]}; }
  void addControl(Control control) { controls_.push_back(std::move(control)); }
  /// Declares a state as a signal and as part of the own-state observation. Returns its slot.
  int addState(SignalTable& signals, Segment segment, std::string_view help) {
    const int slot = signals.provide(segment.name, segment.unit, help);
    ownStates_.push_back({slot, std::move(segment)});
    return slot;
  }

 private:
  std::vector<Control> controls_;
  std::vector<OwnState> ownStates_;
};

}  // namespace pilotage
