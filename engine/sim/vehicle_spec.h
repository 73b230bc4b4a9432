#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/sensors/sensor.h"

namespace pilotage {

/// How a vehicle is drawn. It has no effect on the simulation.
enum class VehicleLook { Plain, Submarine, Boat, Car, Rover, Truck, Drone };

/// Where a start or a goal may lie.
struct Region {
  Place place;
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
  static VehicleSpec read(Section& section, SignalTable& signals);

  /// Brings `vehicle.body` to `vehicle.pose`.
  void placeBody(VehicleState& vehicle) const;

  std::string name;
  int count = 1;
  VehicleLook look = VehicleLook::Plain;
  Shape body;        ///< around its centre, facing x
  double reach = 0;  ///< of the body
  double halfHeight = 0;
  double clearanceReach = 0;
  int actionDelay = 0;  ///< steps
  int sensorDelay = 0;
  double sensorNoise = 0;
  std::shared_ptr<const Dynamics> dynamics;
  std::vector<std::shared_ptr<const Sensor>> sensors;
  std::vector<NamedAction> actions;
  std::vector<int> controlSignals;  ///< the slot of each control
  StartSpec start;
  std::optional<GoalSpec> goal;

  /// Where its controls and each sensor's values stand in the team's spaces.
  std::vector<int> controlIndices;
  std::vector<std::pair<int, int>> sensorSpans;  ///< first value and count
};

}  // namespace pilotage
