#include "scenario/read_world.h"

#include <fmt/format.h>
#include "parts/features/types.h"
#include "parts/layouts/types.h"
#include "parts/obstacles.h"

namespace pilotage {

WorldSpec readWorld(Section& section, SignalTable& signals,
                    const std::vector<std::shared_ptr<const Terrain>>& built, ObstacleCache* cache) {
  WorldSpec world{.terrains = built};
  const Point size = section.point("size", {100, 100}, {0.1, 1e6}, "Width and height.");
  const Point origin = section.point("origin", {0, 0}, {}, "The lower left corner.");
  const bool walled = section.flag("walled", true, "Whether the border is a wall.");
  world.ground = static_cast<Ground>(
      section.choice("look", {"plain", "water", "mine", "field", "indoor"}, "How the ground is drawn."));

  world.ceiling = section.optionalNumber("ceiling", {0.01, 1e5}, "m", "Its height, for vehicles that climb.")
                      .value_or(kInfinity);
  if (auto flow = section.optionalSection("flow", "A current or a wind, which carries boats and aircraft along.")) {
    for (const char* key : {"x", "y"})
      world.flow.read(*flow, key, "That part of its velocity in m/s, as a formula over x, y and time.", signals);
  }
  world.features = readFeatures(section, signals);

  if (auto tracing = section.optionalSection(
          "tracing", "A picture to draw over in the Design workspace. It has no other effect.")) {
    tracing->text("image", "", "Its file.");
    tracing->point("corner", {0, 0}, {}, "Where its lower left corner lies.");
    tracing->number("width", 100, {0.01, 1e6}, "m", "How wide it is in the world.");
  }

  const Box bounds{{origin[0], origin[1]}, {origin[0] + size[0], origin[1] + size[1]}};
  std::vector<Layout> layouts(built.empty() ? 1 : 0);
  if (auto layout = section.optionalSection("layout", "The floor. With one, everything else is solid.");
      layout && built.empty()) {
    layouts = readLayouts(*layout, bounds);
  }
  constexpr int kMostObstacles = 100'000;
  std::vector<ObstacleSpec> obstacles;
  double count = 0;
  for (Section& part :
       section.parts("obstacles", "Fixed, scattered and moving obstacles, by name.", kMostObstacles)) {
    count += obstacles.emplace_back(cache != nullptr ? cache->read(part) : readObstacle(part)).count.high;
    obstacles.back().index = static_cast<int>(world.obstacleNames.size());
    world.obstacleNames.push_back(part.name());
    if (count <= kMostObstacles) continue;
    section.error("obstacles", fmt::format("more obstacles than the limit of {}", kMostObstacles));
    break;
  }
  if (hasErrors(section.problems())) return world;

  std::vector<Shape> fixed;
  Random unused;
  for (ObstacleSpec& spec : obstacles) {
    if (spec.fixed()) {
      fixed.push_back(spec.drawShape(unused).placed({{spec.x->low, spec.y->low}, spec.rotation.low}));
      fixed.back().obstacle = spec.index;
    } else {
      world.scattered.push_back(std::move(spec));
    }
  }
  for (Layout& layout : layouts) {
    world.terrains.push_back(std::make_shared<const Terrain>(bounds, walled, std::move(layout), fixed));
  }
  return world;
}

}  // namespace pilotage
