#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "policy/observation_builder.h"
#include "world/dynamics.h"
#include "world/sensor.h"
#include "world/task.h"

namespace pilotage {

/// How a vehicle is drawn. It has no effect on the simulation.
enum class VehicleLook { Plain, Submarine, Boat, Car, Rover, Truck, Drone };

/// Where a start or a goal may lie.
struct Region {
  Location place;
  std::optional<Range> x;  ///< absent: anywhere open
  std::optional<Range> y;
  double clearance = 0;  ///< m free around the point
  Range height;
  std::optional<double> laneJitter;
  std::vector<std::string> rooms;
};

struct StartSpec {
  Region region;
  Range heading;
  double clearAhead = 0;  ///< m
  double blindShare = 0;
};

struct GoalSpec {
  Region region;
  Range radius;
  bool shuffled = false;
};

/// One entry of `vehicles`: a kind of vehicle, and how many there are of it.
struct VehicleSpec {
  /// Brings `vehicle.body` to `vehicle.pose`.
  void placeBody(VehicleState& vehicle) const {
    const Vec2 axis = body.isCircle() ? Vec2{1, 0} : Vec2::polar(vehicle.pose.yaw);
    vehicle.body = body;
    vehicle.body.heights = {vehicle.height - halfHeight, vehicle.height + halfHeight};
    for (Vec2& point : vehicle.body.points) point = vehicle.pose.position + point.turnedBy(axis);
  }

  std::string name;
  int count = 1;
  VehicleLook look = VehicleLook::Plain;
  Shape body;        ///< around its centre, facing x
  double reach = 0;  ///< of the body
  double halfHeight = 0;
  double clearanceReach = 0;
  int actionDelay = 0;  ///< steps

  double sensorNoise = 0;
  std::shared_ptr<const Dynamics> dynamics;
  std::vector<std::shared_ptr<const Sensor>> sensors;
  std::vector<NamedAction> actions;
  std::vector<int> controlSignals;  ///< the slot of each control
  StartSpec start;
  std::optional<GoalSpec> goal;

  int team = 0;   ///< vehicles of one team end together, share rewards and sense each other as teammates
  int group = 0;  ///< among the stage's
  Rules rules;
  ObservationBuilder observer;      ///< with an input for each sensor
  std::vector<int> controlIndices;  ///< where its controls stand in its group's spaces
};

}  // namespace pilotage
