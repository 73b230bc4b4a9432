#include "train/benchmarks.h"

#include <fmt/format.h>

#include <chrono>

#include "config/document.h"
#include "config/shipped.h"
#include "sim/baselines.h"
#include "sim/sensors/range_sensor.h"
#include "train/policy_driver.h"
#include "train/trainer.h"

namespace pilotage {
namespace {

constexpr double kSecondsPerCase = 0.4;

/// Microseconds for each call, over as many as fit in the time.
double timeOf(const std::function<void()>& work, double seconds = kSecondsPerCase) {
  using Clock = std::chrono::steady_clock;
  work();
  const Clock::time_point start = Clock::now();
  double elapsed = 0;
  int64_t calls = 0;
  for (int64_t burst = 1; elapsed < seconds; burst = calls / 8 + 1) {
    for (int64_t i = 0; i < burst; ++i, ++calls) work();
    elapsed = std::chrono::duration<double>(Clock::now() - start).count();
  }
  return elapsed * 1e6 / static_cast<double>(calls);
}

uint64_t benchSeed(uint32_t index) {
  return episodeSeed(EpisodeUse::Display, 1, index);
}

/// One world under random actions, its resets included.
double timeStep(const std::shared_ptr<const Stage>& stage) {
  const std::unique_ptr<Driver> driver = baselines().at("random")();
  World world;
  const World* playing = &world;
  uint32_t episodes = 0;
  std::vector<float> actions(size_t(stage->spaces.agents) * stage->spaces.actionSize());
  return timeOf([&] {
    if (episodes == 0 || world.ended()) world.reset(stage, benchSeed(episodes++));
    driver->act({&playing, 1}, actions);
    world.step(actions);
  });
}

/// From the starts of many episodes, with the search for nearby walls included.
double timeScan(const std::shared_ptr<const Stage>& stage, const RangeSensor& sensor) {
  std::vector<WorldState> states;
  World world;
  while (states.size() < 200) {
    world.reset(stage, benchSeed(states.size()));
    states.push_back(world.state());
  }
  size_t next = 0;
  return timeOf([&] {
    const WorldState& state = states[next++ % states.size()];
    sensor.scan(state, 0, state.vehicles[0].pose);
  });
}

double timeDecision(const Recipe& recipe) {
  Workers workers(1);
  const auto& stage = recipe.scenario.stage();
  const auto driver = policyDrivers(recipe.algorithm.makeLearner(stage->spaces, 0, workers)->snapshot(), *stage)();
  World world;
  world.reset(stage, benchSeed(0));
  const World* playing = &world;
  std::vector<float> actions(size_t(stage->spaces.agents) * stage->spaces.actionSize());
  return timeOf([&] { driver->act({&playing, 1}, actions); });
}

/// The whole loop on all cores, once learning has begun.
double timeTraining(const Recipe& recipe) {
  Workers workers(0);
  Trainer trainer(recipe, workers);
  while (trainer.steps() <= recipe.algorithm.settings.replay.warmupSteps) trainer.advance(0);
  return timeOf([&] { trainer.advance(0); }, 4 * kSecondsPerCase) / recipe.algorithm.settings.worlds;
}

struct Variant {
  std::string name;
  std::string scenario;
  std::vector<std::string> overrides;
};

std::vector<Variant> variants() {
  std::vector<Variant> all;
  for (const auto& [name, text] : shippedScenarios()) {
    if (name.ends_with("-base")) continue;
    all.push_back({name, name, {}});
    const Node document = loadShipped(name);
    const Node::Entry& kind = document.find("vehicles")->entries()[0];
    if (!shippedScenarios().contains(name + "-paper") || document.findPath("world.route") != nullptr) continue;
    if (kind.value.find("count") != nullptr) {
      for (const int count : {6, 12})
        all.push_back({fmt::format("{}, {} vehicles", name, count),
                       name,
                       {fmt::format("vehicles.{}.count={}", kind.key, count)}});
    }
    if (document.findPath("world.layout.roadways") == nullptr || kind.value.find("goal") != nullptr) continue;
    for (const int side : {50, 500}) {
      all.push_back({fmt::format("{}, generated {} m square", name, side),
                     name,
                     {fmt::format("world={{size: [{0}, {0}], layout: {{type: generated, count: 1}}}}", side),
                      "curriculum=none"}});
    }
  }
  return all;
}

}  // namespace

void runBenchmarks(const std::string& filter, const std::function<void(const BenchCase&)>& report) {
  for (const Variant& variant : variants()) {
    std::optional<Recipe> recipe;
    const auto run = [&](const char* part, const std::function<std::optional<double>()>& measure) {
      const std::string name = fmt::format("{}/{}", part, variant.name);
      if (name.find(filter) == std::string::npos) return;
      if (!recipe)
        recipe = Recipe::compile(withOverrides(withOverrides(loadShipped(variant.scenario), variant.overrides),
                                               {"training={steps: 1e12, validation: {every: 1e12}}"}));
      if (const auto value = measure()) report({name, *value, "us"});
    };
    run("step", [&] { return timeStep(recipe->scenario.stage()); });
    run("scan", [&] {
      const RangeSensor* sensor = firstRangeSensor(recipe->scenario.stage()->vehicle(0).sensors);
      return sensor != nullptr ? std::optional(timeScan(recipe->scenario.stage(), *sensor)) : std::nullopt;
    });
    run("decision", [&] { return timeDecision(*recipe); });
    run("training step", [&] { return timeTraining(*recipe); });
  }
}

}  // namespace pilotage
