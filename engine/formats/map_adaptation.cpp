#include "formats/map_adaptation.h"

#include <fmt/format.h>

#include <regex>
#include <set>

#include "config/document.h"
#include "config/edits.h"
#include "config/values.h"

namespace pilotage {
namespace {

void addOnce(std::vector<std::string>& list, const std::string& item) {
  if (std::ranges::count(list, item) == 0) list.push_back(item);
}

class Adapter {
 public:
  Adapter(const Scenario& scenario, const Node& onImport, const Box& floor, MapAdaptation& result)
      : floor_(floor), result_(result) {
    for (const auto& entry : onImport.entriesAt("world.obstacles")) {
      if (!entry.value.isNone()) kept_.insert(entry.key);
    }
    for (const auto& stage : scenario.stages) {
      for (const ObstacleSpec& spec : stage->world.scattered) {
        if (spec.motion) kept_.insert(lastKey(spec.place.path));
      }
    }
  }

  /// Takes a document, or a stage's overrides.
  Node adapt(Node node) {
    for (const char* key : {"origin", "size", "replace"}) node = withoutValue(node, joinPath("world", key));
    for (const char* key : {"layout", "tracing"}) drop(node, joinPath("world", key));
    const Node before = node;
    for (const auto& [name, obstacle] : before.entriesAt("world.obstacles")) {
      if (name != kReplaceKey) adaptObstacle(node, name, obstacle);
    }
    for (const auto& vehicle : before.entriesAt("vehicles")) {
      for (const char* region : {"start", "goal"}) {
        for (const char* key : {"x", "y", "heading_deg", "rooms", "lane_jitter", "in_blind_headings"})
          drop(node, fmt::format("vehicles.{}.{}.{}", vehicle.key, region, key));
      }
    }
    for (const char* path : {"world.flow", "vehicles", "task"}) {
      if (const Node* part = node.findPath(path)) findPlaceReaders(*part, path);
    }
    return node;
  }

 private:
  void drop(Node& node, const std::string& path) {
    const Node* value = node.findPath(path);
    if (value != nullptr && !value->isNone()) addOnce(result_.dropped, path);
    node = withoutValue(node, path);
  }

  void adaptObstacle(Node& node, const std::string& name, const Node& obstacle) {
    const std::string path = "world.obstacles." + name;
    if (!kept_.contains(name)) return drop(node, path);
    addOnce(result_.keptObstacles, name);
    for (const char* key : {"x", "y"}) drop(node, joinPath(path, key));
    const Node* points = obstacle.find("points");
    const Node* along = obstacle.find("along");
    if (points == nullptr || (along != nullptr && !along->isNone())) return;
    // Drawn points say where the shape was, so it takes a shift to bring it onto the map.
    const Box shifts = floor_.shifted(toVectors(parsePoints(*points, 1))[0] * -1);
    node = withValue(node, joinPath(path, "x"), toNode(Range{shifts.low.x, shifts.high.x}));
    node = withValue(node, joinPath(path, "y"), toNode(Range{shifts.low.y, shifts.high.y}));
  }

  void findPlaceReaders(const Node& node, const std::string& path) {
    static const std::regex place(R"(\b(prev_)?[xy]\b)");
    if (node.isScalar() && std::regex_search(node.text(), place)) addOnce(result_.readingPlace, path);
    for (const auto& [key, value] : node.entries()) findPlaceReaders(value, joinPath(path, key));
  }

  Box floor_;
  MapAdaptation& result_;
  std::set<std::string> kept_;
};

}  // namespace

MapAdaptation MapAdaptation::make(const Node& document, const Scenario& scenario, const Box& floor) {
  if (scenario.stage()->world.placesVehicles()) {
    throw InputError(fmt::format(
        "the vehicles of '{}' follow a route, so they cannot roam a map; choose another scenario", scenario.name));
  }
  const Node* written = document.find("on_import");
  const Node onImport = written != nullptr && written->isMap() ? expandPaths(*written) : Node::map({});
  MapAdaptation result;
  Adapter adapter(scenario, onImport, floor, result);
  Node adapted = adapter.adapt(document);
  for (const auto& stage : scenario.stages) {
    const std::string path = "curriculum.stages." + stage->name + ".set";
    if (const Node* overrides = document.findPath(path))
      adapted = withValue(adapted, path, adapter.adapt(expandPaths(*overrides)));
  }
  result.document = merge(adapted, onImport);
  return result;
}

}  // namespace pilotage
