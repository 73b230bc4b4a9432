#include "parts/features/convoy.h"
#include "world/dynamics.h"

namespace pilotage {
namespace {

constexpr double kGravity = 9.81;
constexpr double kAirDensity = 1.2;    // kg/m³
constexpr double kLongestTick = 0.05;  // s

/// Follows the world's route. Its one control is the throttle, or the brake when negative.
class Truck : public Dynamics {
 public:
  Truck(Section& section, SignalTable& signals)
      : mass_(section.number("mass", 10'000, {1, 1e7}, "kg", "Mass.")),
        drive_(section.number("drive", 1.5, {0.01, 50}, "m/s²",
                              "Acceleration from full throttle, before resistance.")),
        brakes_(section.number("brakes", 4, {0.01, 50}, "m/s²", "Deceleration from full braking.")),
        lag_(section.number("lag", 0.3, {0.001, 100}, "s",
                            "Time constant with which drive and brakes follow the control.")),
        rolling_(section.number("rolling_resistance", 0.01, {0, 1}, "", "As a share of the weight.")),
        dragArea_(section.number("drag_area", 6, {0, 1e3}, "m²", "Frontal area times drag coefficient.")),
        position_(signals.provide("route_position", "m", "Of the vehicle's nose, along the route.")),
        energy_(signals.provide("energy", "J", "The work that the drive has done.")) {
    addControl({"throttle", "", -1, 1, Mirror::Same});
    addState(signals, {"speed", 1, "m/s", 0, 20, Scaling::Linear, Mirror::Same}, "Speed over the ground.");
    effort_ = addState(signals, {"effort", 1, "m/s²", -brakes_, drive_, Scaling::Linear, Mirror::Same},
                       "What the drive gives now, or the brakes when negative.");
  }

  bool followsRoute() const override { return true; }
  double topSpeed() const override { return 0; }

  void start(VehicleState& vehicle, const Episode& episode, int agent) const override {
    const Convoy::Lineup& lineup = *Convoy::stateIn(episode.features).lineup;
    vehicle.signals[position_] = lineup.noses[agent];
    vehicle.signals[kSpeed] = lineup.speed;
  }

  Motion advance(VehicleState& vehicle, std::span<const double> controls, double seconds,
                 const Episode& episode) const override {
    const Route& route = Convoy::of(*episode.stage)->route;
    const double length = lengthOf(vehicle);
    const int ticks = static_cast<int>(std::ceil(seconds / kLongestTick - 1e-9));
    const double dt = seconds / ticks;
    const double kept = std::exp(-dt / lag_);
    const double asked = controls[0] * (controls[0] > 0 ? drive_ : brakes_);
    Pose pose = vehicle.pose;
    double travelled = 0;
    for (int i = 0; i < ticks; ++i) {
      double& effort = vehicle.signals[effort_];
      const double mean = asked + (effort - asked) * (1 - kept) * lag_ / dt;
      effort = asked + (effort - asked) * kept;
      tick(vehicle.signals, mean, route.conditionsAt(vehicle.signals[position_] - length / 2), dt);
      const Pose next = route.poseOf(vehicle.signals[position_], length);
      travelled += (next.position - pose.position).length();
      pose = next;
    }
    const double turn = wrapAngle(pose.yaw - vehicle.pose.yaw);
    vehicle.signals[kYawRate] = turn / seconds;
    return {pose.position - vehicle.pose.position, turn, travelled};
  }

  void halt(VehicleState& vehicle, const Episode& episode) const override {
    const double reach = std::abs(vehicle.signals[kSpeed]) * episode.stage->task.step * 2 + 1;
    const Vec2 nose = vehicle.pose.toWorld({lengthOf(vehicle) / 2, 0});
    const Polyline& line = Convoy::of(*episode.stage)->route.line;
    double& position = vehicle.signals[position_];
    position = line.nearest(nose, position - reach, position + reach);
    position += line.at(position).toLocal(nose).x;  // past either end of the line
    Dynamics::halt(vehicle, episode);
  }

  void steer(const VehicleState& /*vehicle*/, Vec2 /*target*/, double pace, double /*seconds*/,
             std::span<double> controls) const override {
    controls[0] = pace;
  }

 private:
  static double lengthOf(const VehicleState& vehicle) {
    const Shape& body = vehicle.body;
    return body.isCircle() ? 2 * body.radius : (body.points[1] - body.points[2]).length();
  }

  /// Brakes and rolling resistance are friction: they stop the truck and hold it, but never push it back.
  void tick(std::vector<double>& signals, double effort, const RoadConditions& road, double dt) const {
    const double pressing = kGravity / std::sqrt(1 + road.grade * road.grade);
    const double traction = std::clamp(effort, -road.grip * pressing, road.grip * pressing);
    const double speed = signals[kSpeed];
    const double push = std::max(traction, 0.0) - pressing * road.grade -
                        kAirDensity * dragArea_ * speed * std::abs(speed) / (2 * mass_);
    const double friction = std::max(-traction, 0.0) + rolling_ * pressing;
    if (speed == 0 && std::abs(push) <= friction) return;
    const double acceleration = push - std::copysign(friction, speed != 0 ? speed : push);
    const bool stops = speed * (speed + acceleration * dt) < 0;
    signals[kSpeed] = stops ? 0 : speed + acceleration * dt;
    const double distance = (speed + signals[kSpeed]) / 2 * (stops ? -speed / acceleration : dt);
    signals[position_] += distance;
    signals[energy_] += mass_ * std::max(traction, 0.0) * std::max(distance, 0.0);
  }

  double mass_;
  double drive_;
  double brakes_;
  double lag_;
  double rolling_;
  double dragArea_;
  int position_;
  int energy_;
  int effort_ = 0;
};

}  // namespace

std::unique_ptr<Dynamics> makeTruck(Section& section, SignalTable& signals) {
  return std::make_unique<Truck>(section, signals);
}

}  // namespace pilotage
