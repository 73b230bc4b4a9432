#include "drive/named_readings.h"

#include <fmt/format.h>

namespace pilotage {
namespace {

enum NeighbourField { kEast, kNorth, kVelocityEast, kVelocityNorth, kRadius, kNeighbourFields };

Scan parseScan(const NamedReadings& given, const std::vector<std::string>& names) {
  const std::vector<double>& ranges = given.at(names[0]);
  Scan scan{{ranges.begin(), ranges.end()}, numberIn(given, names[1]), numberIn(given, names[2])};
  if (ranges.empty()) throw InputError(fmt::format("'{}' is empty", names[0]));
  if (ranges.size() > 1 && scan.angleIncrement == 0) throw InputError(fmt::format("'{}' is 0", names[2]));
  constexpr double kWidestScan = 2.2 * kPi;  // some lidars overlap a little
  if (std::abs(scan.angleIncrement) * static_cast<double>(ranges.size() - 1) > kWidestScan)
    throw InputError(fmt::format("'{}' makes the scan wider than a full turn; give angles in radians", names[2]));
  return scan;
}

Neighbours parseNeighbours(const NamedReadings& given, const std::string& name, Vec2 position, Vec2 velocity) {
  const std::vector<double>& rows = given.at(name);
  if (rows.size() % kNeighbourFields != 0 ||
      !std::ranges::all_of(rows, [](double value) { return std::isfinite(value); }))
    throw InputError(fmt::format("'{}' must be rows of five finite numbers: x, y, vx, vy and radius", name));
  Neighbours neighbours;
  for (size_t first = 0; first < rows.size(); first += kNeighbourFields) {
    const double* row = &rows[first];
    const Shape disc = Shape::circle({row[kEast], row[kNorth]}, row[kRadius]);
    neighbours.push_back({Piece::whole(disc).nearestTo(position) - position,
                          Vec2{row[kVelocityEast], row[kVelocityNorth]} - velocity});
  }
  return neighbours;
}

std::vector<std::vector<double>> valuesOf(const Reading& reading, const VehicleState& vehicle) {
  if (const auto* scan = std::get_if<Scan>(&reading))
    return {{scan->ranges.begin(), scan->ranges.end()}, {scan->angleMin}, {scan->angleIncrement}};
  if (const auto* detection = std::get_if<Detection>(&reading)) return {{detection->seen ? 1.0 : 0.0}};
  if (const auto* room = std::get_if<Headroom>(&reading)) return {{room->below, room->above}};
  const auto* neighbours = std::get_if<Neighbours>(&reading);
  if (neighbours == nullptr) return {};
  std::vector<double> rows;
  for (const Neighbour& neighbour : *neighbours) {
    const Vec2 place = vehicle.pose.position + neighbour.offset;
    const Vec2 velocity = vehicle.velocity + neighbour.velocity;
    rows.insert(rows.end(), {place.x, place.y, velocity.x, velocity.y, 0});
  }
  return {rows};
}

}  // namespace

std::vector<ReadingNames> ReadingNames::of(const ObservationBuilder& builder) {
  std::vector<ReadingNames> all;
  for (const ObservationBuilder::Input& input : builder.inputs()) {
    const Reading kind = input.encoder->blankReading();
    const bool isFirst =
        std::ranges::none_of(all, [&](const ReadingNames& other) { return other.kind.index() == kind.index(); });
    const std::string prefix = isFirst ? "" : input.sensor + "_";
    std::vector<std::string>& names = all.emplace_back(ReadingNames{kind}).names;
    if (std::holds_alternative<Scan>(kind))
      names = {prefix + "ranges", prefix + "angle_min", prefix + "angle_increment"};
    if (std::holds_alternative<Neighbours>(kind)) names = {prefix + "neighbours"};
    if (std::holds_alternative<Detection>(kind)) names = {input.sensor + "_seen"};
    if (std::holds_alternative<Headroom>(kind)) names = {input.sensor};
  }
  return all;
}

Reading ReadingNames::parse(const NamedReadings& given, Vec2 position, Vec2 velocity) const {
  if (std::holds_alternative<Scan>(kind)) return parseScan(given, names);
  if (std::holds_alternative<Neighbours>(kind)) return parseNeighbours(given, names[0], position, velocity);
  if (std::holds_alternative<Detection>(kind)) return Detection{numberIn(given, names[0]) != 0};
  if (!std::holds_alternative<Headroom>(kind)) return {};
  const std::vector<double>& room = given.at(names[0]);
  if (room.size() != 2) throw InputError(fmt::format("'{}' must be two distances: below and above", names[0]));
  return Headroom{room[0], room[1]};
}

double numberIn(const NamedReadings& given, const std::string& name) {
  const std::vector<double>& values = given.at(name);
  if (values.size() != 1 || !std::isfinite(values[0]))
    throw InputError(fmt::format("'{}' must be one finite number", name));
  return values[0];
}

NamedReadings readingsOf(const World& world, int agent) {
  const VehicleState& vehicle = world.state().vehicles[agent];
  const SignalTable& signals = world.stage().signals;
  NamedReadings readings;
  for (int slot = 0; slot < std::ssize(signals.all()); ++slot) {
    if (signals.computed(slot)) readings[signals.all()[slot].name] = {vehicle.signals[slot]};
  }
  if (const std::optional<Goal>& goal = world.state().episode->goals[agent]) {
    readings["goal_x"] = {goal->centre.x};
    readings["goal_y"] = {goal->centre.y};
  }
  const std::vector<ReadingNames> sensors = ReadingNames::of(world.stage().vehicle(agent).observer);
  for (size_t sensor = 0; sensor < sensors.size(); ++sensor) {
    std::vector<std::vector<double>> values = valuesOf(world.readings(agent)[sensor], vehicle);
    for (size_t i = 0; i < values.size(); ++i) readings[sensors[sensor].names[i]] = std::move(values[i]);
  }
  return readings;
}

}  // namespace pilotage
