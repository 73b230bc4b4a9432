#include <fmt/format.h>

#include <set>

#include "bench/bench.h"
#include "config/document.h"
#include "drive/baselines.h"
#include "drive/episode_stepper.h"

namespace pilotage {
namespace {

constexpr int kManyWorlds = 512;

/// Takes the worlds in turn, so that many of them no longer fit the nearest caches.
double timeOverWorlds(const std::shared_ptr<const Stage>& stage, int worlds,
                      const std::function<void(WorldState&)>& work) {
  std::vector<WorldState> states = benchStates(stage, worlds);
  size_t next = 0;
  return microsecondsOf([&] { work(states[next++ % states.size()]); }, 0.05);
}

double timeDynamics(const std::shared_ptr<const Stage>& stage, int worlds) {
  std::vector<double> controls;
  for (const Control& control : stage->vehicle(0).dynamics->controls())
    controls.push_back(std::lerp(control.low, control.high, 0.7));
  return timeOverWorlds(stage, worlds, [&](WorldState& state) {
    stage->vehicle(0).dynamics->advance(state.vehicles[0], controls, stage->task.step / stage->slices,
                                        *state.episode);
  });
}

double timeSensor(const std::shared_ptr<const Stage>& stage, size_t index, int worlds) {
  const ObservationBuilder::Input& input = stage->vehicle(0).observer.inputs()[index];
  std::vector<float> values(input.size);
  Reading reading;
  return timeOverWorlds(stage, worlds, [&](WorldState& state) {
    stage->vehicle(0).sensors[index]->measure(state, 0, state.noise, reading);
    input.encoder->encode(reading, {stage->task.step}, state.vehicles[0], values);
  });
}

/// One world under random actions, its resets included.
double timeStep(const std::shared_ptr<const Stage>& stage) {
  const Driver& driver = *baselines().at("random");
  EpisodeStepper stepper(1, episodeSeries(stage, EpisodeUse::Display, 1, UINT32_MAX));
  stepper.beginAll();
  return microsecondsOf(
      [&] {
        stepper.decide(driver);
        stepper.step();
      },
      0.3);
}

/// Each type of part that the scenario is the first to have, and all its range sensors.
void benchParts(const Bench& bench, const std::string& scenario, std::set<std::string>& seen) {
  const auto stage = [&] { return benchRecipe(scenario, {"curriculum=none"}).scenario.stage(); };
  const auto runBoth = [&](const std::string& name, const std::function<double(int)>& measure) {
    if (!seen.insert(name).second) return;
    bench.run(name + ", 1 world", "us", [&] { return measure(1); });
    bench.run(fmt::format("{}, {} worlds", name, kManyWorlds), "us", [&] { return measure(kManyWorlds); });
  };
  const Node vehicle = loadShipped(scenario).entriesAt("vehicles")[0].value;
  runBoth("dynamics/" + vehicle.findPath("dynamics.type")->text(),
          [&](int worlds) { return timeDynamics(stage(), worlds); });
  size_t index = 0;
  for (const Node::Entry& sensor : vehicle.entriesAt("sensors")) {
    if (sensor.value.isNone()) continue;
    const Node* beams = sensor.value.find("beams");
    runBoth(
        "sensor/" + sensor.value.find("type")->text() + (beams != nullptr ? " of " + beams->text() + " beams" : ""),
        [&](int worlds) { return timeSensor(stage(), index, worlds); });
    ++index;
  }
}

double timeFormulas(int count) {
  std::vector<std::string> overrides{"task.rewards={replace: true}"};
  while (std::ssize(overrides) <= count)
    overrides.push_back(
        fmt::format("task.rewards.term{0}={0} * max(0, prev_goal_distance - goal_distance)", overrides.size()));
  const auto stage = benchRecipe("uuv", overrides).scenario.stage();
  return timeOverWorlds(
      stage, 1, [&](WorldState& state) { stage->vehicle(0).rules.terms.evaluate(state.vehicles[0].signals); });
}

}  // namespace

void benchSimulator(const Bench& bench) {
  std::set<std::string> seen;
  for (const std::string& name : benchScenarios()) benchParts(bench, name, seen);
  for (const int count : {1, 100})
    bench.run(fmt::format("formulas/{}", count), "us", [=] { return timeFormulas(count); });
  const auto step = [&](const std::string& scenario, const std::string& note,
                        const std::vector<std::string>& overrides) {
    bench.run("step/" + scenario + note, "us",
              [&] { return timeStep(benchRecipe(scenario, overrides).scenario.stage()); });
  };
  for (const std::string& name : benchScenarios()) step(name, {}, {});
  for (const int count : {30, 300}) {
    step(
        "uuv", fmt::format(", {} rocks", count),
        {"curriculum=none",
         fmt::format("world.obstacles.rocks={{replace: true, type: circle, count: {}, radius: 0.5..1, x: 50..250}}",
                     count)});
  }
  step("swarm", ", 30 vehicles",
       {"vehicles.uav={count: 30, start: {y: 10..190, lane_jitter: 1}, goal: {y: 10..190, lane_jitter: 1}}"});
  for (const int side : {50, 160, 500}) {
    step("mine", fmt::format(", generated {} m square", side),
         {fmt::format("world={{size: [{0}, {0}], layout: {{type: generated, count: 1}}}}", side),
          "curriculum=none"});
  }
}

}  // namespace pilotage
