#include <fmt/format.h>

#include "base/aligned.h"
#include "bench/bench.h"
#include "config/document.h"
#include "drive/policy_driver.h"
#include "learn/replay.h"
#include "learn/sampler.h"
#include "train/trainer.h"

namespace pilotage {
namespace {

/// The usual swing-up task, on which other libraries publish their rates: three inputs and one control.
constexpr std::string_view kPendulum = R"(
vehicles:
  pendulum:
    start: {x: 50, y: 50, heading_deg: -180..180}
    dynamics:
      type: formulas
      controls: {torque: {span: -2..2}}
      states: {spin: {rate: 3 * torque + 15 * sin(heading), span: -8..8}}
      rates: {x: 0, y: 0, heading: spin}
    sensors:
      up: {type: formula, value: cos(heading)}
      side: {type: formula, value: sin(heading)}
      turning: {type: formula, value: spin, span: -8..8}
task: {step: 0.05, max_steps: 200, rewards: {height: cos(heading)}}
)";

/// One update for each step of one world, with nothing that the textbook algorithms lack.
std::string plainSettings(const std::string& algorithm, int width, int batch, const std::string& precision) {
  return fmt::format(
      "training={{replace: true, algorithm: {0}, worlds: 1, hidden: [{1}, {1}], batch: {2}, precision: {3}, "
      "learning_rate: 3e-4, "
      "steps: 1e12, validation: {{every: 1e12}}, replay: {{n_step: 1, steps_per_update: 1, warmup_steps: 300, "
      "size: 1e5}}, "
      "dqn: {{double: false, dueling: false}}, ddpg: {{critic_norm: false}}, ppo: {{rollout: {4}, epochs: 10}}}}",
      algorithm, width, batch, precision, 8 * batch);
}

/// For each step of the whole loop on all cores, once learning has begun.
double timeTraining(const Recipe& recipe, int roundsAtOnce = 1) {
  Workers workers(0);
  Trainer trainer(recipe, workers);
  while (trainer.steps() <= recipe.algorithm.settings.replay.warmupSteps + 8 * recipe.algorithm.settings.worlds)
    trainer.advance(0);
  return microsecondsOf(
             [&] {
               for (int round = 0; round < roundsAtOnce; ++round) trainer.advance(0);
             },
             1) /
         roundsAtOnce / recipe.algorithm.settings.worlds;
}

/// PPO learns once in a rollout, so whole ones are timed.
int roundsOfACycle(const Recipe& recipe) {
  return recipe.algorithm.name == "ppo"
             ? std::stoi(recipe.scenario.resolved.findPath("training.ppo.rollout")->text())
             : 1;
}

double matrixPeak(Precision precision) {
  constexpr int kSide = 384;
  constexpr int kProducts = 8;
  Workers workers(0);
  const AlignedVector<float> factor(size_t{kSide} * kSide, 0.5F);
  std::vector<AlignedVector<float>> results(workers.threads(), factor);
  const double microseconds = microsecondsOf(
      [&] {
        workers.run(workers.threads(), [&](int thread) {
          for (int i = 0; i < kProducts; ++i)
            multiply({precision, kSide, kSide, kSide}, factor.data(), factor.data(), nullptr,
                     results[thread].data());
        });
      },
      0.5);
  return 2e-3 * kSide * kSide * kSide * kProducts * workers.threads() / microseconds;
}

/// For each world, from sensing to the action.
double timeDecision(const Recipe& recipe, int count) {
  Workers workers(1);
  const auto& stage = recipe.scenario.stage();
  const SharedDriver driver =
      policyDriver(LearnerSet(recipe, recipe.scenario.spaces(), workers, kCpu).snapshot(), *stage);
  std::vector<WorldState> states = benchStates(stage, count);
  EpisodeStepper stepper(count, {});
  for (int lane = 0; lane < count; ++lane) stepper.resume(lane, states[lane]);
  std::vector<Reading> readings;
  return microsecondsOf([&] {
           for (WorldState& state : states) {
             for (int agent = 0; agent < stage->agents(); ++agent) {
               const VehicleSpec& spec = stage->vehicle(agent);
               readings.resize(spec.sensors.size());
               for (size_t i = 0; i < spec.sensors.size(); ++i)
                 spec.sensors[i]->measure(state, agent, state.noise, readings[i]);
               spec.observer.encode(readings, {}, state.vehicles[agent]);
             }
           }
           stepper.decide(*driver);
         }) /
         count;
}

/// Drawing and putting together one batch, on one core.
double timeReplay(const std::string& kind, int size) {
  const Recipe recipe = benchRecipe("uuv", {fmt::format("training.replay={{kind: {}, size: {}}}", kind, size)});
  const Spaces spaces = recipe.scenario.spaces()[0];
  const LearnerSettings& settings = recipe.algorithm.settings;
  Replay replay(spaces, settings);
  const std::unique_ptr<Sampler> sampler = Sampler::make(settings.replay, replay.capacity());
  const size_t worlds = settings.worlds;
  StepBatch step{std::vector<float>(worlds * spaces.observationSize()),
                 {},
                 std::vector<float>(worlds),
                 std::vector<Status>(worlds),
                 std::vector<uint8_t>(worlds)};
  Random random;
  while (replay.end() < size) {
    replay.record(step.observations, step.rewards, step);
    for (size_t world = 0; world < worlds; ++world) sampler->add({random.chance(0.01), random.chance(0.5)});
  }
  std::vector<int64_t> ids(settings.batch);
  std::vector<float> weights(ids.size());
  std::vector<float> stacks(ids.size() * spaces.observationSize());
  std::vector<float> rest(ids.size());
  const SampleArrays arrays{settings.batch, stacks.data(), rest.data(), rest.data(),
                            rest.data(),    stacks.data(), rest.data(), rest.data()};
  return microsecondsOf([&] {
    sampler->draw(replay.first(), replay.end(), random, ids, weights);
    replay.gather(ids, 0, settings.batch, true, arrays);
    if (sampler->wantsErrors()) sampler->feedBack(ids, weights);
  });
}

void benchUpdates(const Bench& bench, const std::string& precision) {
  bench.run("matrix peak/" + precision, "GFLOP/s",
            [&] { return matrixPeak(precision == "float32" ? Precision::Float32 : Precision::Bfloat16); });
  for (const std::pair<int, int>& shape : {std::pair(64, 100), {256, 256}}) {
    const auto name = [&](const std::string& what) {
      return fmt::format("update/{}, {} wide, batch {}, {}", what, shape.first, shape.second, precision);
    };
    const auto settings = [&](const std::string& algorithm) {
      return plainSettings(algorithm, shape.first, shape.second, precision);
    };
    for (const std::string algorithm : {"dqn", "sac", "ddpg", "maddpg", "ppo"}) {
      bench.run(name(algorithm), "us", [&] {
        const Recipe recipe =
            benchRecipe(algorithm == "maddpg" ? "swarm" : "uuv", {"curriculum=none", settings(algorithm)});
        return timeTraining(recipe, roundsOfACycle(recipe));
      });
    }
    bench.run(name("sac on a pendulum"), "us", [&] {
      return timeTraining(
          Recipe::compile(withOverrides(parseDocument({"pendulum", std::string(kPendulum)}), {settings("sac")})));
    });
  }
}

}  // namespace

void benchLearners(const Bench& bench) {
  benchUpdates(bench, "float32");
  if (hasBfloat16()) benchUpdates(bench, "bfloat16");
  for (const std::string kind : {"uniform", "prioritised", "recent", "recent_dual"}) {
    for (const int size : {10'000, 1'000'000})
      bench.run(fmt::format("replay/{}, {} steps", kind, size), "us", [&] { return timeReplay(kind, size); });
  }
  const auto train = [&](const std::string& scenario, const std::string& note,
                         const std::vector<std::string>& overrides) {
    bench.run("training/" + scenario + note, "us", [&] {
      const Recipe recipe = benchRecipe(scenario, overrides);
      return timeTraining(recipe, roundsOfACycle(recipe));
    });
  };
  for (const std::string& name : benchScenarios()) {
    for (const int worlds : {1, static_cast<int>(Driver::kMostTurns)})
      bench.run(fmt::format("decision/{}, {} at once", name, worlds), "us",
                [&] { return timeDecision(benchRecipe(name), worlds); });
    train(name, {}, {});
  }
  train("uuv", ", 640 worlds", {"training.worlds=640"});
  for (const std::string algorithm : {"ddpg", "maddpg"}) {
    train("swarm", ", 30 vehicles, " + algorithm,
          {"training.algorithm=" + algorithm, "training.replay.size=20000",
           "vehicles.uav={count: 30, start: {y: 10..190, lane_jitter: 1}, goal: {y: 10..190, lane_jitter: 1}}"});
  }
}

}  // namespace pilotage
