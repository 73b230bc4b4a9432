#include "formats/map_import.h"

#include <fmt/format.h>

#include "config/document.h"
#include "config/edits.h"
#include "config/values.h"
#include "config/yaml.h"
#include "sim/scenario.h"

namespace pilotage {
namespace {

constexpr size_t kMaxVertices = 200'000;
constexpr double kMargin = 1;  // m of rock around the floor

Node pointNode(Vec2 point) {
  return toNode(Point{std::round(point.x * 1e4) / 1e4 + 0.0, std::round(point.y * 1e4) / 1e4 + 0.0});
}

Node worldOf(const std::vector<std::vector<Vec2>>& outlines) {
  Box bounds;
  std::vector<Node> lines;
  for (const std::vector<Vec2>& outline : outlines) {
    std::vector<Node> points;
    for (const Vec2 point : outline) {
      bounds = bounds.including(point);
      points.push_back(pointNode(point));
    }
    lines.push_back(Node::list(std::move(points)));
  }
  bounds = bounds.grown(kMargin);
  return Node::map(
      {{"origin", pointNode(bounds.low)},
       {"size", pointNode(bounds.size())},
       {"layout", Node::map({{"type", Node::scalar("outlines")}, {"outlines", Node::list(std::move(lines))}})}});
}

/// Takes out whatever refers to the old walls, from a document or from a stage's overrides.
Node withoutOldGround(Node node, const Stage& stage) {
  for (const char* key : {"layout", "obstacles", "origin", "size"})
    node = withoutValue(node, joinPath("world", key));
  for (const VehicleSpec& kind : stage.kinds) {
    for (const char* region : {"start", "goal"}) {
      for (const char* key : {"x", "y", "heading_deg", "rooms", "lane_jitter", "in_blind_headings"}) {
        node = withoutValue(node, fmt::format("vehicles.{}.{}.{}", kind.name, region, key));
      }
    }
  }
  return node;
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

/// The scenario with no walls or obstacles, ready for a map's.
Node prepared(const Node& into, const Scenario& scenario, const RosMap& map) {
  const Stage& test = *scenario.stage();
  if (test.column)
    throw InputError(fmt::format(
        "the vehicles of '{}' follow a route, so they cannot roam a map; choose another scenario", scenario.name));
  Node document = withoutOldGround(into, test);
  for (const auto& stage : scenario.stages) {
    const std::string path = "curriculum.stages." + stage->name + ".set";
    const Node* overrides = into.findPath(path);
    if (overrides != nullptr)
      document = merge(withoutValue(document, path), nestAt(path, withoutOldGround(expandPaths(*overrides), test)));
  }
  if (const Node* changes = into.find("on_import")) document = merge(document, expandPaths(*changes));
  return merge(document, Node::map({{"name", Node::scalar(map.name)},
                                    {"title", Node::scalar(fmt::format("{} on {}", scenario.title, map.name))},
                                    {"summary", Node::scalar("On an imported map.")}}));
}

/// Nothing if the vehicles find no room there.
std::optional<ImportedMap> tryRegion(const MapRegions& regions, int region, const std::string& which,
                                     const Node& ground) {
  const auto outlines = regions.outlines(region);
  const double area =
      static_cast<double>(regions.all()[region].cells) * regions.map().resolution * regions.map().resolution;
  ImportedMap imported{{}, region, fmt::format("{}, of {:.4g} m²", which, area)};
  for (const auto& outline : outlines) imported.vertices += outline.size();
  if (imported.vertices > kMaxVertices) {
    throw InputError(
        fmt::format("the map's walls need {} vertices, and the limit is {}; clean its speckle, or crop it",
                    imported.vertices, kMaxVertices));
  }
  const Node document = merge(ground, nestAt("world", worldOf(outlines)));
  Problems problems;
  Scenario::compile(document, problems);
  const auto aboutRoom = [](const Problem& problem) {
    return problem.path.ends_with(".start") || problem.path.ends_with(".goal");
  };
  if (std::ranges::any_of(problems, aboutRoom)) return std::nullopt;
  if (hasErrors(problems)) throw ScenarioError(problems);
  imported.text = emitYaml(document);
  return imported;
}

}  // namespace

ImportedMap ImportedMap::make(const MapRegions& regions, std::optional<Vec2> start, const Node& into) {
  const RosMap& map = regions.map();
  Problems problems;
  const Scenario scenario = Scenario::compile(into, problems);
  if (hasErrors(problems)) throw ScenarioError(problems);
  const Node ground = prepared(into, scenario, map);
  std::vector<std::pair<int, std::string>> candidates{{regions.largest(true), "the largest enclosed free region"},
                                                      {regions.largest(false), "the largest free region"}};
  if (start)
    candidates = {{regions.at(*start), fmt::format("the free region around {:.6g}, {:.6g}", start->x, start->y)}};
  if (start && candidates[0].first < 0) {
    throw InputError(
        fmt::format("the point {:.6g}, {:.6g} is on a wall, on unknown ground or off the map; choose a free one",
                    start->x, start->y));
  }
  for (const auto& [region, which] : candidates) {
    for (const double share : {1.0, 0.75}) {
      auto imported = region < 0 ? std::nullopt
                                 : tryRegion(regions, region, which, madeRoomy(ground, *scenario.stage(), share));
      if (imported && share < 1)
        imported->choice +=
            fmt::format(" (it is tight, so starts keep {:.0f}% of their usual free space)", 100 * share);
      if (imported) return std::move(*imported);
    }
  }
  throw InputError(fmt::format(
      "there is no room for the vehicle to start {}. The map is {} x {} cells of {} m: {} occupied, "
      "{} free and {} unknown. Check its 'resolution' and 'negate', or choose another region",
      start ? "in that region" : "on this map", map.width, map.height, map.resolution,
      map.count(RosMap::Cell::Occupied), map.count(RosMap::Cell::Free), map.count(RosMap::Cell::Unknown)));
}

}  // namespace pilotage
