#include "scenario/training_defaults.h"

#include <fmt/format.h>

#include "config/document.h"
#include "config/spelling.h"
#include "config/values.h"

namespace pilotage {
namespace {

/// What the settings depend on.
struct TaskSize {
  double steps = 100;   // of a good episode
  int agents = 1;       // that learn
  int inputs = 1;       // of the widest observation
  bool sparse = false;  // nothing pays on the way to its goal
};

/// The root of the mean squared distance between a start and a goal, in metres.
double typicalDistance(const Region& start, const Region& goal, const Box& bounds) {
  const auto meanSquare = [](const std::optional<Range>& from, const std::optional<Range>& to, Range whole) {
    const Range a = from.value_or(whole);
    const Range b = to.value_or(whole);
    return std::pow((a.low + a.high - b.low - b.high) / 2, 2) +
           (std::pow(a.high - a.low, 2) + std::pow(b.high - b.low, 2)) / 12;
  };
  return std::sqrt(meanSquare(start.x, goal.x, {bounds.low.x, bounds.high.x}) +
                   meanSquare(start.y, goal.y, {bounds.low.y, bounds.high.y}));
}

TaskSize sizeOf(const Stage& stage) {
  TaskSize size{expectedSteps(stage), static_cast<int>(stage.learners.size())};
  for (const AgentGroup& group : stage.learningGroups())
    size.inputs = std::max(size.inputs, group.spaces.observationSize());
  const VehicleSpec& vehicle = stage.vehicle(stage.learners[0]);
  size.sparse = vehicle.goal && std::ranges::count(vehicle.rules.terms.slots(), kGoalDistance) == 0;
  return size;
}

/// To two significant digits, as a person would write it.
double tidy(double value) {
  return std::stod(fmt::format("{:.1e}", value));
}

}  // namespace

double expectedSteps(const Stage& stage) {
  constexpr double kDetour = 1.2;
  const double limit = stage.task.maxSteps;
  const VehicleSpec& vehicle = stage.vehicle(stage.learners[0]);
  const double stride = vehicle.dynamics->topSpeed() * stage.task.step;
  // Without a goal to get to, what an action leads to shows within seconds, however long the episode is.
  if (!vehicle.goal) return std::clamp(limit / 3, 1.0, std::max(80.0, 8 / stage.task.step));
  if (stride == 0) return std::clamp(limit / 3, 1.0, std::max(150.0, 15 / stage.task.step));
  const double distance =
      typicalDistance(vehicle.start.region, vehicle.goal->region, stage.world.terrains[0]->bounds());
  // Walls can make the way far longer than the line, and the time limit is all that tells of them.
  return std::max(1.0, std::clamp(kDetour * distance / stride, std::min(limit / 10, 100.0), limit));
}

Node suggestTraining(const Scenario& scenario, const Node& written, const std::string& algorithm, bool sound) {
  const TaskSize task = sound ? sizeOf(*scenario.stage()) : TaskSize{};
  const auto has = [&](std::string_view path) { return written.findPath(path) != nullptr; };
  Node defaults = Node::map({});
  const auto set = [&](std::string_view path, const auto& value) {
    defaults = merge(defaults, nestAt(path, parseTyped({"a default", fmt::format("{}", value)})));
  };
  const auto setSteps = [&](std::string_view path, double steps) { set(path, std::llround(tidy(steps))); };

  // The steps over which rewards count. Where only the goal pays, that must still count at the start.
  const double horizon = std::clamp((task.sparse ? 1.3 : 0.6) * task.steps, 25.0, 500.0);
  const double pace = std::clamp(task.steps / 100, 1.0, 5.0);  // how much longer than usual all takes
  const bool isOnPolicy = algorithm == "ppo";
  const Node* byItself = written.findPath("stop.by_itself");
  const bool openEnded = byItself != nullptr ? spelledFlag(byItself->text()).value_or(false) : !has("steps");
  set("stop.by_itself", openEnded);
  setSteps("steps", openEnded ? 1e7 * pace : 1e6);
  setSteps("stop.patience", 6e5 * pace);
  setSteps("validation.every", 5e4 * pace);
  set("validation.episodes", 200);
  set("worlds", std::clamp(64 / task.agents, 16, 64));
  set("batch", std::clamp(256 / task.agents, 32, 256));
  set("hidden", task.inputs > 100 ? "[128, 128]" : "[96, 96]");
  set("discount", fmt::format("{:.4g}", 1 - tidy(1 / horizon)));
  set("learning_rate", isOnPolicy || algorithm == "dqn" ? 0.001 : 0.0025);  // which normalised critics can bear
  setSteps("decay_steps", (isOnPolicy ? 1e7 : 2e6) * pace);
  setSteps("average_steps", 2e4 * pace);
  set("head_starts", true);
  set("replay.n_step", std::clamp<int64_t>(std::llround(horizon / 10), 3, 30));
  set("replay.hold_steps", std::clamp<int64_t>(std::llround(task.steps / 33), 1, 20));
  set("replay.target_rate", 0.03);
  set("sac.critic_norm", true);
  set("sac.actor_every", 2);
  // Whoever gives a weight or a target means it as the start or the aim of a learned weight, unless they say not.
  if (!has("sac.entropy_weight") && !has("sac.target_entropy") && !has("sac.learn_entropy_weight")) {
    // Over the horizon, randomness is worth this share of the unit of reward. A far goal's value is easily
    // outweighed.
    const double worth = task.sparse ? 0.05 * std::min(task.agents, 4) : 0.2;
    set("sac.entropy_weight", tidy(worth / horizon));
    set("sac.learn_entropy_weight", false);
  }
  return defaults;
}

}  // namespace pilotage
