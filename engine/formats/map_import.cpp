#include "formats/map_import.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "config/values.h"
#include "config/yaml.h"
#include "formats/map_adaptation.h"
#include "scenario/recipe.h"

namespace pilotage {
namespace {

constexpr double kMargin = 1;  // m of rock around the floor

/// To a micrometre, so that where the map lies hardly changes its shape.
Node pointNode(Vec2 point) {
  return toNode(Point{std::round(point.x * 1e6) / 1e6 + 0.0, std::round(point.y * 1e6) / 1e6 + 0.0});
}

Node pointsNode(const std::vector<Vec2>& points, const Pose& origin) {
  std::vector<Node> items;
  items.reserve(points.size());
  for (const Vec2 point : points) items.push_back(pointNode(origin.toWorld(point)));
  return Node::list(std::move(items));
}

Box boundsOf(const MapFloor& floor, const Pose& origin) {
  Box bounds;
  for (const std::vector<Vec2>& outline : floor.outlines) {
    for (const Vec2 point : outline) bounds = bounds.including(origin.toWorld(point));
  }
  return bounds;
}

Node worldOf(const MapFloor& floor, const Pose& origin) {
  std::vector<Node> lines;
  for (const std::vector<Vec2>& outline : floor.outlines) lines.push_back(pointsNode(outline, origin));
  const Box bounds = boundsOf(floor, origin).grown(kMargin);
  const Node placement = Node::map({{"yaw_deg", toNode(wrapAngle(origin.yaw) * 180 / kPi)},
                                    {"reach_from", pointsNode(floor.reachFrom, origin)}});
  return Node::map({{"origin", pointNode(bounds.low)},
                    {"size", pointNode(bounds.size())},
                    {"layout", Node::map({{"type", Node::scalar("outlines")},
                                          {"map", placement},
                                          {"outlines", Node::list(std::move(lines))}})}});
}

double widestVehicle(const Scenario& scenario) {
  double widest = 0;
  const auto include = [&](const Stage& stage) {
    for (const VehicleSpec& kind : stage.kinds) widest = std::max(widest, kind.body.bounds().size().y);
  };
  for (const auto& stage : scenario.stages) {
    include(*stage);
    for (const auto& variant : stage->variants) include(*variant);
  }
  return widest;
}

/// Asks for `share` of the free space that the scenario wants around starts and goals, and at least room for the
/// body.
Node madeRoomy(Node document, const Stage& stage, double share) {
  for (const VehicleSpec& kind : stage.kinds) {
    const auto set = [&](const char* key, double metres) {
      document = merge(
          document, nestAt(fmt::format("vehicles.{}.{}", kind.name, key), toNode(std::round(metres * 100) / 100)));
    };
    const auto clearance = [&](const Region& region) {
      return std::max(kind.reach, share * (region.clearance > 0 ? region.clearance : 1.5 * kind.reach));
    };
    set("start.clearance", clearance(kind.start.region));
    set("start.clear_ahead", share * kind.start.clearAhead);
    if (kind.goal) set("goal.clearance", clearance(kind.goal->region));
  }
  return document;
}

/// Throws ScenarioError if anything else is wrong with it.
bool vehiclesFindRoom(const Node& document) {
  const Problems problems = Recipe::read(document, {.trains = false}).problems;
  const auto aboutRoom = [](const Problem& problem) {
    return problem.severity == Severity::Error &&
           (problem.path.ends_with(".start") || problem.path.ends_with(".goal"));
  };
  if (std::ranges::any_of(problems, aboutRoom)) return false;
  if (hasErrors(problems)) throw ScenarioError(problems);
  return true;
}

[[noreturn]] void refuseForRoom(const MapFloor& floor, const RosMap& map) {
  throw InputError(fmt::format(
      "there is no room for the vehicle to start {}. The map has {}. Check its 'resolution', which is {} m, "
      "and its 'negate', or choose another region or a smaller vehicle",
      floor.outlines.empty() ? "on this map" : "in " + floor.description, map.describeCells(), map.resolution));
}

std::vector<std::string> notesOn(const MapAdaptation& adaptation, const Scenario& scenario, const MapFloor& floor) {
  std::vector<std::string> notes;
  const auto list = [&](const std::string& heading, const std::vector<std::string>& items) {
    if (!items.empty()) notes.push_back(fmt::format("{}: {}.", heading, fmt::join(items, ", ")));
  };
  std::vector<std::string> stages;
  for (const auto& stage : scenario.stages) stages.push_back(stage->name);
  list(fmt::format("Dropped with the ground of '{}'", scenario.name), adaptation.dropped);
  list("Obstacles kept", adaptation.keptObstacles);
  if (stages.size() > 1) list("Stages kept", stages);
  list("These read x or y, which are now the map's, so check them", adaptation.readingPlace);
  if (floor.reachableShare < 0.95) {
    notes.push_back(fmt::format("Starts and goals keep to {:.0f}% of the floor; the rest lies behind narrow gaps.",
                                100 * floor.reachableShare));
  }
  const Stage& test = *scenario.stage();
  const Vec2 size = boundsOf(floor, {}).size();
  for (const VehicleSpec& kind : test.kinds) {
    const double range = kind.dynamics->topSpeed() * test.task.step * test.task.maxSteps;
    if (!kind.goal || range == 0 || range >= size.x + size.y) continue;
    notes.push_back(
        fmt::format("The floor spans {:.0f} x {:.0f} m, and time runs out for '{}' after {:.0f} m; raise "
                    "task.max_steps for far "
                    "goals.",
                    size.x, size.y, kind.name, range));
  }
  return notes;
}

}  // namespace

ImportedMap ImportedMap::make(const MapRegions& regions, std::optional<Vec2> start, const Node& into) {
  const RosMap& map = regions.map();
  const Scenario scenario = Recipe::compile(into, {.trains = false}).scenario;
  ImportedMap imported{.floor = MapFloor::choose(regions, start, widestVehicle(scenario))};
  const MapFloor& floor = imported.floor;
  const MapAdaptation adaptation = MapAdaptation::make(into, scenario, boundsOf(floor, map.origin));
  if (floor.reachFrom.empty()) refuseForRoom(floor, map);
  for (const std::vector<Vec2>& outline : floor.outlines) imported.vertices += outline.size();
  imported.dropped = adaptation.dropped;
  imported.notes = notesOn(adaptation, scenario, floor);
  const Node onMap = merge(adaptation.document,
                           Node::map({{"name", Node::scalar(map.name)},
                                      {"title", Node::scalar(fmt::format("{} on {}", scenario.title, map.name))},
                                      {"summary", Node::scalar("On an imported map.")},
                                      {"world", worldOf(floor, map.origin)}}));
  for (const double share : {1.0, 0.75}) {
    const Node document = madeRoomy(onMap, *scenario.stage(), share);
    if (!vehiclesFindRoom(document)) continue;
    if (share < 1) {
      imported.notes.push_back(
          fmt::format("The floor is tight, so starts keep {:.0f}% of their usual free space.", 100 * share));
    }
    imported.text = emitYaml(document);
    return imported;
  }
  refuseForRoom(floor, map);
}

}  // namespace pilotage
