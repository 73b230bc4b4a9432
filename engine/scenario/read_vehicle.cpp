#include "scenario/read_vehicle.h"
#include "parts/dynamics/types.h"
#include "parts/sensors/types.h"

namespace pilotage {
namespace {

Shape readBody(Section& section) {
  constexpr Bounds kSize{0.02, 1e3};
  if (section.choice("type", {"box", "circle"}, "The shape that collides.") == 1) {
    return Shape::circle({}, section.number("radius", 0.5, kSize, "m", "Radius."));
  }
  const double length = section.number("length", 1, kSize, "m", "From nose to tail.");
  return Shape::box(length, section.number("width", 0.5, kSize, "m", "From side to side."));
}

Region readRegion(Section& section) {
  return {section.place(),
          section.optionalRange("x", {}, "m", "Anywhere open if left out."),
          section.optionalRange("y", {}, "m", "Anywhere open if left out."),
          section.number("clearance", 0, {0, 1e4}, "m", "Free space around the point."),
          section.range("height", {0}, {0, 1e5}, "m", "Above the floor."),
          section.optionalNumber("lane_jitter", {0, 1e5}, "m",
                                 "Spreads the vehicles' y evenly over its range, each within this of its lane."),
          section.words("rooms", "In place of x and y: any one of these rooms of the layout.")};
}

StartSpec readStart(Section section) {
  return {readRegion(section),
          section.range("heading_deg", {-180, 180}, {-360, 360}, "°", "Counter-clockwise from x."),
          section.number("clear_ahead", 0, {0, 1e4}, "m", "How far straight ahead the clearance must hold too."),
          section.number("in_blind_headings", 0, {0, 1}, "",
                         "Share of starts that are made in a blind roadway, to practise turning round.")};
}

NamedAction readAction(Section& section, const Dynamics& dynamics) {
  NamedAction action{section.name(), {}};
  for (const Control& control : dynamics.controls()) {
    const bool angular = control.unit.starts_with("rad");
    const auto written = [&](double value) { return angular ? std::round(value * 180 / kPi * 1e9) / 1e9 : value; };
    action.controls.push_back(section.number(
        control.name + (angular ? "_deg" : ""), written(std::clamp(0.0, control.low, control.high)),
        {written(control.low), written(control.high)}, angular ? "°" + control.unit.substr(3) : control.unit,
        "The value that this action gives the control."));
  }
  return action;
}

void readControlsAndSensors(Section& section, SignalTable& signals, VehicleSpec& spec) {
  for (const Control& control : spec.dynamics->controls()) {
    spec.controlSignals.push_back(
        signals.provide(control.name, control.unit, "The control as applied in this step."));
  }
  for (Section& part : section.parts("actions", "Named discrete actions. With none, a policy sets the controls.")) {
    spec.actions.push_back(readAction(part, *spec.dynamics));
  }
  std::vector<ObservationBuilder::Input> inputs;
  for (Section& part : section.parts("sensors", "What the vehicle observes, in this order.", 256)) {
    auto sensor = readSensor(part, {signals, *spec.dynamics, spec.sensors});
    if (!sensor) continue;
    inputs.push_back({part.name(), sensor->encoder(), 0, valuesIn(sensor->encoder()->segments())});
    spec.sensors.push_back(std::move(sensor));
  }
  spec.observer = {std::move(inputs), {}, 0, spec.observer.delay()};
}

}  // namespace

VehicleSpec readVehicle(Section& section, SignalTable& signals) {
  VehicleSpec spec;
  spec.name = section.name();
  spec.count = section.count("count", 1, {1, 256}, "How many of this kind.");
  spec.look = static_cast<VehicleLook>(
      section.choice("look", {"plain", "submarine", "boat", "car", "rover", "truck", "drone"}, "How it is drawn."));
  Section body = section.section("body", "Its outline.");
  spec.body = readBody(body);
  spec.halfHeight =
      body.number("height", 0, {0, 1e3}, "m", "From underside to top, for passing over and under things.") / 2;
  spec.reach = spec.body.reach();
  spec.clearanceReach =
      section.number("clearance_reach", 20, {0, 1e4}, "m", "Where the `clearance` signal tops out.");
  spec.actionDelay = section.count("action_delay", 0, {0, 100}, "Steps before an action takes effect.");
  spec.observer.setDelay(section.count("sensor_delay", 0, {0, 100}, "Steps before a reading reaches the policy."));
  spec.sensorNoise = section.number("sensor_noise", 0, {0, 1}, "",
                                    "Deviation of noise on every observed value, as a share of its span.");
  spec.start = readStart(section.section("start", "Where it starts. It never starts in contact."));
  if (auto goal = section.optionalSection("goal", "A disc to reach.")) {
    spec.goal = {readRegion(*goal), goal->range("radius", {1}, {0.01, 1e5}, "m", "Radius."),
                 goal->flag("shuffled", false, "Deals the lanes out at random, so that routes cross.")};
    signals.provideGoalSignals();
  }
  Section dynamics = section.section("dynamics", "How controls move it.");
  spec.dynamics = readDynamics(dynamics, signals);
  if (spec.dynamics) {
    readControlsAndSensors(section, signals, spec);
  } else {
    section.ignoreRest();
  }
  return spec;
}

}  // namespace pilotage
