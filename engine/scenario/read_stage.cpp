#include "scenario/read_stage.h"

#include <fmt/format.h>

#include "scenario/groups.h"
#include "scenario/read_task.h"
#include "scenario/read_vehicle.h"
#include "scenario/read_world.h"

namespace pilotage {
namespace {

constexpr int kMostVehicles = 1024;
constexpr int kMostFrameValues = 100'000;

void widenSegments(std::vector<Segment>& segments, const std::vector<Segment>& other) {
  for (size_t i = 0; i < std::min(segments.size(), other.size()); ++i) {
    segments[i].low = std::min(segments[i].low, other[i].low);
    segments[i].high = std::max(segments[i].high, other[i].high);
    segments[i].reach = std::max(segments[i].reach, other[i].reach);
  }
}

int frameSizeOf(const AgentGroup& group) {
  return group.spaces.frameSize();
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
  if (stage.groups[0].spaces.frameSize() == 0)
    root.error("vehicles", "no vehicle that learns observes anything; add one under 'sensors'");
  for (const VehicleSpec& kind : stage.kinds) {
    checkRegion(kind.start.region, stage.world, root.problems());
    if (kind.goal) checkRegion(kind.goal->region, stage.world, root.problems());
    const Range& height = kind.start.region.height;
    if (height.high + kind.halfHeight >= stage.world.ceiling ||
        (height.high > 0 && height.low <= kind.halfHeight)) {
      root.problems().push_back(kind.start.region.place.problem(
          "at this height the body would touch the floor or the ceiling; narrow 'height'"));
    }
    if (kind.dynamics->followsRoute() != stage.world.placesVehicles()) {
      root.error(
          "vehicles." + kind.name,
          "trucks, and only trucks, drive on 'world.route'; add or remove the route, or change the dynamics");
    }
    if (stage.groups[kind.group].spaces.discrete() && kind.actions.empty())
      root.error("vehicles",
                 "some pooled kinds have discrete 'actions' and some do not; give them to all or to none");
  }
  for (const ObstacleSpec& obstacle : stage.world.scattered) {
    if (obstacle.along && !stage.kinds[0].goal) {
      root.problems().push_back(obstacle.place.problem("'along' needs the first vehicle to have a goal; add one"));
    }
  }
}

/// `terrains`, if there are any, are taken in place of building the same ones again.
Stage readVariant(Section& root, const std::vector<std::shared_ptr<const Terrain>>& terrains,
                  ObstacleCache* cache) {
  Stage stage;
  Section world = root.section("world", "The ground and its obstacles.");
  stage.world = readWorld(world, stage.signals, terrains, cache);

  int vehicles = 0;
  int values = 0;
  std::vector<Section> kinds = root.parts("vehicles", "The kinds of vehicle, by name.");
  for (Section& part : kinds) {
    const VehicleSpec& kind = stage.kinds.emplace_back(readVehicle(part, stage.signals));
    vehicles += kind.count;
    for (const ObservationBuilder::Input& input : kind.observer.inputs()) values += input.size;
    if (vehicles <= kMostVehicles && values <= kMostFrameValues) continue;
    root.error("vehicles", fmt::format("more than the limit of {} vehicles, or of {} observed values",
                                       kMostVehicles, kMostFrameValues));
    break;
  }
  if (stage.kinds.empty())
    root.error("vehicles", "there is no vehicle; add one, or 'extend' a scenario that has one");
  Section task = root.section("task", "Time, reward and the rules that end an episode.");
  readTask(task, kinds, stage);
  if (std::ranges::all_of(stage.kinds, [](const VehicleSpec& kind) { return kind.dynamics != nullptr; })) {
    stage.signals.check(root.problems());
  }
  if (!kinds.empty()) formGroups(kinds, stage);
  if (hasErrors(root.problems())) return stage;

  for (const VehicleSpec& kind : stage.kinds) {
    const double slices = std::ceil(stage.task.step / kind.dynamics->longestSlice() - 1e-9);
    stage.slices = std::max(stage.slices, static_cast<int>(slices));
  }

  checkWhole(stage, root);
  return stage;
}

}  // namespace

Stage readStage(Section& root, ObstacleCache* cache) {
  Variation variation;
  root.vary(&variation);
  Stage stage = readVariant(root, {}, cache);
  root.vary(nullptr);
  if (variation.paths.empty() || hasErrors(root.problems())) return stage;
  const bool groundVaries = std::ranges::any_of(
      variation.paths, [](const std::string& path) { return path.starts_with("world.layout."); });
  for (int variant = 0; variant < Variation::kVariants && !hasErrors(root.problems()); ++variant) {
    Variation own{variant, {}};
    Section again(root.node(), root.problems());
    again.vary(&own);
    stage.variants.push_back(std::make_shared<const Stage>(
        readVariant(again, groundVaries ? decltype(stage.world.terrains)() : stage.world.terrains, cache)));
    if (!hasErrors(root.problems()) &&
        !std::ranges::equal(stage.variants.back()->groups, stage.groups, {}, frameSizeOf, frameSizeOf)) {
      root.error(variation.paths[0], "these ranges change what is observed; give the sensors single numbers");
    }
  }
  if (hasErrors(root.problems())) return stage;
  // A policy needs scales and limits that hold for every variant.
  for (const auto& variant : stage.variants) {
    for (size_t group = 0; group < stage.groups.size(); ++group) {
      widenSegments(stage.groups[group].spaces.segments, variant->groups[group].spaces.segments);
      widenControls(stage.groups[group].spaces.controls, variant->groups[group].spaces.controls);
    }
  }
  return stage;
}

}  // namespace pilotage
