#include "sim/stage.h"

#include <fmt/format.h>

#include <numeric>

namespace pilotage {
namespace {

constexpr int kMostVehicles = 1024;
constexpr int kMostFrameValues = 100'000;

int valuesIn(std::span<const Segment> segments) {
  return std::accumulate(segments.begin(), segments.end(), 0,
                         [](int sum, const Segment& s) { return sum + s.size; });
}

/// Finds `wanted` in `all`, or appends it. Returns where it starts.
template <class T>
int share(std::vector<T>& all, const std::vector<T>& wanted) {
  const auto first = std::search(all.begin(), all.end(), wanted.begin(), wanted.end()) - all.begin();
  if (first == std::ssize(all)) all.insert(all.end(), wanted.begin(), wanted.end());
  return static_cast<int>(first);
}

void joinSpaces(VehicleSpec& kind, Spaces& spaces) {
  for (const auto& sensor : kind.sensors) {
    const int first = share(spaces.segments, sensor->segments());
    kind.sensorSpans.emplace_back(valuesIn(std::span(spaces.segments).first(first)), valuesIn(sensor->segments()));
  }
  for (const Control& control : kind.dynamics->controls()) {
    kind.controlIndices.push_back(share(spaces.controls, {control}));
  }
}

void joinActions(const VehicleSpec& kind, Spaces& spaces) {
  for (const NamedAction& own : kind.actions) {
    auto joined = std::ranges::find(spaces.actions, own.name, &NamedAction::name);
    if (joined == spaces.actions.end()) {
      joined = spaces.actions.insert(joined, {own.name, std::vector<double>(spaces.controls.size())});
    }
    for (size_t i = 0; i < own.controls.size(); ++i) joined->controls[kind.controlIndices[i]] = own.controls[i];
  }
}

void widenSegments(std::vector<Segment>& segments, const std::vector<Segment>& other) {
  for (size_t i = 0; i < std::min(segments.size(), other.size()); ++i) {
    segments[i].low = std::min(segments[i].low, other[i].low);
    segments[i].high = std::max(segments[i].high, other[i].high);
    segments[i].reach = std::max(segments[i].reach, other[i].reach);
  }
}

void checkRegion(const Region& region, const WorldSpec& world, Problems& problems) {
  std::vector<std::string> names;
  for (const Room& room : world.terrains[0]->rooms()) {
    if (!room.name.empty()) names.push_back(room.name);
  }
  for (const std::string& name : region.rooms) {
    if (std::ranges::count(names, name) == 0)
      problems.push_back(
          region.place.problem("the layout has no room '" + name + "'; " + suggestName(name, names)));
  }
}

void checkWhole(const Stage& stage, const Section& root) {
  if (stage.spaces.frameSize() == 0)
    root.error("vehicles", "no vehicle observes anything; add one under 'sensors'");
  for (const VehicleSpec& kind : stage.kinds) {
    checkRegion(kind.start.region, stage.world, root.problems());
    if (kind.goal) checkRegion(kind.goal->region, stage.world, root.problems());
    const Range& height = kind.start.region.height;
    if (height.high + kind.halfHeight >= stage.world.ceiling ||
        (height.high > 0 && height.low <= kind.halfHeight)) {
      root.problems().push_back(kind.start.region.place.problem(
          "at this height the body would touch the floor or the ceiling; narrow 'height'"));
    }
    if (kind.dynamics->followsRoute() != stage.column.has_value()) {
      root.error(
          "vehicles." + kind.name,
          "trucks, and only trucks, drive on 'world.route'; add or remove the route, or change the dynamics");
    }
    if (stage.task.useActions && kind.actions.empty() != stage.kinds[0].actions.empty()) {
      root.error("vehicles", "some kinds have discrete 'actions' and some do not; give them to all or to none");
    }
  }
  for (const ObstacleSpec& obstacle : stage.world.scattered) {
    if (obstacle.along && !stage.kinds[0].goal) {
      root.problems().push_back(obstacle.place.problem("'along' needs the first vehicle to have a goal; add one"));
    }
  }
}

/// `terrains`, if there are any, are taken in place of building the same ones again.
Stage readVariant(Section& root, const std::vector<std::shared_ptr<const Terrain>>& terrains) {
  Stage stage;
  Section world = root.section("world", "The ground and its obstacles.");
  stage.world = WorldSpec::read(world, stage.signals, terrains);
  if (world.has("route")) stage.column.emplace(stage.signals);
  int vehicles = 0;
  int values = 0;
  for (Section& part : root.parts("vehicles", "The kinds of vehicle, by name.")) {
    const VehicleSpec& kind = stage.kinds.emplace_back(VehicleSpec::read(part, stage.signals));
    vehicles += kind.count;
    for (const auto& sensor : kind.sensors) values += valuesIn(sensor->segments());
    if (vehicles <= kMostVehicles && values <= kMostFrameValues) continue;
    root.error("vehicles", fmt::format("more than the limit of {} vehicles, or of {} observed values",
                                       kMostVehicles, kMostFrameValues));
    break;
  }
  if (stage.kinds.empty())
    root.error("vehicles", "there is no vehicle; add one, or 'extend' a scenario that has one");
  Section task = root.section("task", "Time, reward and the rules that end an episode.");
  stage.task = Task::read(task, stage.signals);
  if (std::ranges::all_of(stage.kinds, [](const VehicleSpec& kind) { return kind.dynamics != nullptr; })) {
    stage.signals.check(root.problems());
  }
  if (hasErrors(root.problems())) return stage;

  for (VehicleSpec& kind : stage.kinds) {
    joinSpaces(kind, stage.spaces);
    stage.kindOfAgent.insert(stage.kindOfAgent.end(), kind.count, static_cast<int>(&kind - stage.kinds.data()));
    const double slices = std::ceil(stage.task.step / kind.dynamics->longestSlice() - 1e-9);
    stage.slices = std::max(stage.slices, static_cast<int>(slices));
  }
  for (const VehicleSpec& kind : stage.kinds) {
    if (stage.task.useActions) joinActions(kind, stage.spaces);
  }
  stage.spaces.agents = static_cast<int>(stage.kindOfAgent.size());
  stage.spaces.stack = stage.task.frames;
  checkWhole(stage, root);
  return stage;
}

}  // namespace

Stage Stage::read(Section& root) {
  Variation variation;
  root.vary(&variation);
  Stage stage = readVariant(root, {});
  root.vary(nullptr);
  if (variation.paths.empty() || hasErrors(root.problems())) return stage;
  const bool groundVaries = std::ranges::any_of(
      variation.paths, [](const std::string& path) { return path.starts_with("world.layout."); });
  for (int variant = 0; variant < Variation::kVariants && !hasErrors(root.problems()); ++variant) {
    Variation own{variant, {}};
    Section again(root.node(), root.problems());
    again.vary(&own);
    stage.variants.push_back(std::make_shared<const Stage>(
        readVariant(again, groundVaries ? decltype(stage.world.terrains)() : stage.world.terrains)));
    if (!hasErrors(root.problems()) && stage.variants.back()->spaces.frameSize() != stage.spaces.frameSize()) {
      root.error(variation.paths[0], "these ranges change what is observed; give the sensors single numbers");
    }
  }
  if (hasErrors(root.problems())) return stage;
  // A policy needs scales and limits that hold for every variant.
  for (const auto& variant : stage.variants) {
    widenSegments(stage.spaces.segments, variant->spaces.segments);
    widenControls(stage.spaces.controls, variant->spaces.controls);
  }
  return stage;
}

}  // namespace pilotage
