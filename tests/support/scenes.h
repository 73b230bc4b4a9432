#pragma once

#include "config/document.h"
#include "scenario/recipe.h"
#include "world/world.h"

namespace pilotage {

/// A hull at (20, 50) in an empty square, facing east, that sets its own turn. Nothing ends an episode but time.
inline const std::string kOpenSquare = R"(
world: {size: [100, 100]}
vehicles:
  hull:
    body: {type: box, length: 2, width: 1}
    dynamics: {type: constant_speed, speed: 1}
    start: {x: 20, y: 50, heading_deg: 0}
    sensors:
      sonar: {beams: 3, fov_deg: 180, range: 200}
task: {step: 1, max_steps: 1000}
)";

inline Scenario compileScene(const Node& document, const std::vector<std::string>& overrides = {}) {
  return Recipe::compile(withOverrides(document, overrides), {.trains = false}).scenario;
}

inline World worldIn(const Node& document, const std::vector<std::string>& overrides = {}, uint64_t seed = 0) {
  World world;
  world.reset(compileScene(document, overrides).stage(), seed);
  return world;
}

inline World squareWith(const std::vector<std::string>& overrides, uint64_t seed = 0) {
  return worldIn(parseDocument({"square.yaml", kOpenSquare}), overrides, seed);
}

inline void stepWith(World& world, const std::vector<float>& actions, int times = 1) {
  for (int i = 0; i < times && !world.ended(); ++i) world.step(actions);
}

inline std::vector<float> observed(const World& world) {
  size_t size = 0;
  for (const AgentGroup& group : world.stage().learningGroups()) size += group.observationValues();
  std::vector<float> values(size);
  world.observe(values);
  return values;
}

inline double signalOf(const World& world, const std::string& name, int agent = 0) {
  const auto& all = world.stage().signals.all();
  return world.state().vehicles[agent].signals.at(std::ranges::find(all, name, &SignalTable::Signal::name) -
                                                  all.begin());
}

}  // namespace pilotage
