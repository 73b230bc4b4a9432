#include "judge/random_trials.h"

namespace pilotage {
namespace {

constexpr int kEpisodes = 3;
constexpr int kMostSteps = 24;
constexpr int kMostMoves = 250;  // in a trial, each of one vehicle by one slice of a step

enum Beginning { kAtStart, kNearGoal, kAnywhere, kBeginnings };

std::optional<Pose> drawOpenPose(const Episode& episode, const Box& box, Random& random) {
  for (int attempt = 0; attempt < 50; ++attempt) {
    const Vec2 point{random.uniform(box.low.x, box.high.x), random.uniform(box.low.y, box.high.y)};
    if (episode.terrain->open(point) && !episode.scattered.covers(point))
      return Pose{point, random.uniform(-kPi, kPi)};
  }
  return std::nullopt;
}

Pose drawPose(const Episode& episode, int agent, int beginning, Random& random) {
  // Round numbers would put a formula's comparisons on a knife's edge.
  const Pose& start = episode.starts[agent];
  const Pose nudged{start.position + Vec2::polar(random.uniform(-kPi, kPi), 1e-3), wrapAngle(start.yaw + 1e-3)};
  if (beginning == kAtStart) return nudged;
  const std::optional<Goal>& goal = episode.goals[agent];
  const Box box =
      beginning == kNearGoal && goal ? Box::around(goal->centre, 3 * goal->radius) : episode.terrain->bounds();
  return drawOpenPose(episode, box, random).value_or(nudged);
}

}  // namespace

RandomTrials::RandomTrials(const std::shared_ptr<const Stage>& stage) {
  for (uint32_t episode = 0; episode < kEpisodes; ++episode) {
    world_.reset(stage, episodeSeed(EpisodeUse::Display, 0, episode));
    starts_.push_back(world_.state());
  }
}

void RandomTrials::begin(int trial) {
  random_ = Random(trial);
  const int beginning = trial % kBeginnings;
  WorldState state = starts_[trial / kBeginnings % kEpisodes];
  const Stage& stage = *state.episode->stage;
  if (beginning != kAtStart) state.steps = random_.below(stage.task.maxSteps);
  // Trucks cannot leave their route.
  for (int agent = 0; agent < stage.agents() && !stage.world.placesVehicles(); ++agent) {
    VehicleState& vehicle = state.vehicles[agent];
    vehicle.pose = drawPose(*state.episode, agent, beginning, random_);
    vehicle.signals[kTravelled] = stage.vehicle(agent).dynamics->topSpeed() * state.steps * stage.task.step;
    stage.vehicle(agent).placeBody(vehicle);
  }
  stepsLeft_ = std::clamp(kMostMoves / stage.slices / stage.agents(), 1, kMostSteps);
  chanceOfNewActions_ = trial % 2 == 0 ? 0.05 : 0.5;
  world_.restore(std::move(state));
  world_.refreshSignals();
  drawActions();
}

bool RandomTrials::step() {
  if (stepsLeft_ == 0 || world_.ended()) return false;
  --stepsLeft_;
  if (random_.chance(chanceOfNewActions_)) drawActions();
  world_.step(actions_);
  return true;
}

void RandomTrials::drawActions() {
  actions_.clear();
  for (const AgentGroup& group : world_.stage().learningGroups()) {
    const Spaces& spaces = group.spaces;
    for (size_t i = 0; i < group.actionValues(); ++i) {
      // Controls are often at their limits, as a trained policy's are.
      const Control& control = spaces.controls[i % spaces.actionSize()];
      actions_.push_back(
          static_cast<float>(spaces.discrete() ? random_.below(static_cast<int>(spaces.actions.size()))
                                               : std::lerp(control.low, control.high, random_.uniform(-0.2, 1.2))));
    }
  }
}

}  // namespace pilotage
