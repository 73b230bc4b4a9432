#include "coach/trial.h"

#include <numeric>

#include "drive/episode_stepper.h"

namespace pilotage {
namespace {

using Behaviour = WatchedEpisode::Behaviour;

constexpr int kLongestEpisode = 20'000;  // steps
constexpr size_t kRememberedSteps = 120;

/// Whether a beam, or a sensor of what is near, ends on the thing that the vehicle will hit.
bool senses(const WorldState& world, int agent, const Hit& hit) {
  const VehicleSpec& spec = world.episode->stage->vehicle(agent);
  Sketch sketch;
  for (const auto& sensor : spec.sensors) sensor->sketch(world, agent, sketch);
  const bool moves = hit.kind == Hit::Kind::Vehicle || hit.kind == Hit::Kind::MovingObstacle;
  const auto isOnIt = [&](Vec2 end, const Sketch::Fan& fan) {
    const double slack = 1e-3 * fan.reach;
    if (!moves && (end - hit.point).length() > std::max(3 * spec.reach, (hit.point - fan.origin).length()))
      return false;
    std::vector<Piece> pieces;
    world.collect(Box::around(end, slack), agent, pieces);
    return std::ranges::any_of(pieces, [&](const Piece& piece) {
      const bool isIt = hit.kind == Hit::Kind::Vehicle ? piece.shape == &world.vehicles[hit.index].body
                                                       : piece.shape->obstacle == hit.index;
      return isIt && piece.distanceTo(end) < slack;
    });
  };
  return std::ranges::any_of(sketch.fans, [&](const Sketch::Fan& fan) {
    return std::ranges::any_of(fan.ends, [&](Vec2 end) { return isOnIt(end, fan); });
  });
}

/// What one vehicle did and earned.
struct Course {
  double turned = 0;  // rad, to either side
  double stride = 0;
  bool arrived = false;
  std::vector<std::vector<double>> rewards;  // by step and term
};

class Watcher {
 public:
  explicit Watcher(const WorldState& start)
      : latest_{start}, courses_(start.vehicles.size()), inputs_(noInputs(*start.episode->stage)) {}

  void note(const World& world) {
    for (const int agent : world.stage().learners) {
      const VehicleState& before = latest_.back().vehicles[agent];
      const VehicleState& now = world.state().vehicles[agent];
      if (!before.running()) continue;
      Course& course = courses_[agent];
      course.turned += std::abs(wrapAngle(now.pose.yaw - before.pose.yaw));
      course.stride = std::max(course.stride, (now.pose.position - before.pose.position).length());
      course.arrived = course.arrived || now.signals[kArrived] != 0;
      std::vector<double>& rewards = course.rewards.emplace_back(now.earned);
      std::ranges::transform(rewards, before.earned, rewards.begin(), std::minus());
      if (!now.running()) sensed_[agent] = sensedInTime(agent, now);
    }
    coverInputs(inputs_, world);
    if (latest_.size() == kRememberedSteps) latest_.pop_front();
    latest_.push_back(world.state());
  }

  WatchedEpisode finish(double discount) const {
    WorldState world = latest_.back();
    const Stage& stage = *world.episode->stage;
    if (world.outcome < 0) world.outcome = stage.task.timeoutOutcome();
    WatchedEpisode episode{resultOf(world)};
    const int agent = episode.result.decidedBy;
    const Course& course = courses_[agent];
    const std::optional<Goal>& goal = world.episode->goals[agent];
    const double travelled = world.vehicles[agent].signals[kTravelled];
    episode.behaviour = behaviourOf(episode.result.outcome(), course, travelled / stage.vehicle(agent).reach);
    episode.arrived = course.arrived;
    episode.sensedInTime = sensed_.contains(agent) && sensed_.at(agent);
    episode.distance = goal ? (goal->centre - world.episode->starts[agent].position).length() : travelled;
    episode.travelled = travelled;
    episode.stride = course.stride;
    sumRewards(course.rewards, discount, episode);
    return episode;
  }

  const InputRanges& inputs() const { return inputs_; }

 private:
  bool sensedInTime(int agent, const VehicleState& last) const {
    if (last.hit.kind == Hit::Kind::Nothing) return false;
    const double room = 2 * latest_.back().episode->stage->vehicle(agent).reach + 3 * courses_[agent].stride;
    const bool itMoves = last.hit.kind == Hit::Kind::Vehicle || last.hit.kind == Hit::Kind::MovingObstacle;
    // The steps of its last approach in which it still had room, or else the earliest that is remembered.
    int steps = 0;
    int sensed = 0;
    for (size_t i = latest_.size() - 1; i-- > 0;) {
      const double distance = (latest_[i].vehicles[agent].pose.position - last.hit.point).length();
      if (!itMoves && distance < room && (i > 0 || steps > 0)) continue;
      if (!itMoves && distance > 2 * room && steps > 0) break;
      ++steps;
      sensed += senses(latest_[i], agent, last.hit) ? 1 : 0;
    }
    // A narrow beam that sweeps over it now and then is no warning.
    return itMoves ? sensed > 0 : 2 * sensed >= steps;
  }

  static Behaviour behaviourOf(const Outcome& outcome, const Course& course, double travelledInReaches) {
    constexpr double kTurnsOfCircling = 2;
    constexpr double kReachesOfStanding = 6;
    if (outcome.success) return Behaviour::Succeeds;
    if (!outcome.atTimeLimit) return Behaviour::Fails;
    if (course.turned > kTurnsOfCircling * 2 * kPi) return Behaviour::Circles;
    return travelledInReaches < kReachesOfStanding ? Behaviour::StandsStill : Behaviour::Wanders;
  }

  static void sumRewards(const std::vector<std::vector<double>>& rewards, double discount,
                         WatchedEpisode& episode) {
    const size_t steps = rewards.size();
    const size_t middle = (steps - 1) / 2;
    episode.last = rewards.back();
    episode.values = episode.running = episode.sizes = std::vector<double>(episode.last.size());
    for (size_t term = 0; term < episode.last.size(); ++term) {
      double late = 0;  // the mean of the second half
      for (size_t step = 0; step + 1 < steps; ++step) {
        episode.running[term] += rewards[step][term] / static_cast<double>(steps - 1);
        episode.sizes[term] += std::abs(rewards[step][term]) / static_cast<double>(steps - 1);
        if (step >= middle) late += rewards[step][term] / static_cast<double>(steps - 1 - middle);
      }
      double& value = episode.values[term] = episode.result.outcome().atTimeLimit ? late / (1 - discount) : 0;
      for (size_t step = steps; step-- > 0;) value = rewards[step][term] + discount * value;
    }
  }

  std::deque<WorldState> latest_;
  std::vector<Course> courses_;  // by agent
  std::map<int, bool> sensed_;   // by agent that has finished
  InputRanges inputs_;
};

}  // namespace

double WatchedEpisode::value() const {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

Trial Trial::play(const std::shared_ptr<const Stage>& stage, const SharedDriver& driver, int count,
                  const Setup& setup) {
  Trial trial{std::vector<WatchedEpisode>(count)};
  std::vector<InputRanges> inputs(count);
  setup.workers.run(count, [&](int index) {
    World start;
    start.reset(stage, episodeSeed(EpisodeUse::Validation, setup.series, index));
    Watcher watcher(start.state());
    EpisodeStepper stepper(1, {}, {.stepped = [&](size_t /*lane*/, const World& world) { watcher.note(world); }});
    stepper.limitSteps(kLongestEpisode);
    for (stepper.resume(0, start.state()); stepper.running(0); stepper.step()) {
      if (setup.abandoned != nullptr && *setup.abandoned) throw std::runtime_error("the diagnosis was abandoned");
      stepper.decide(*driver);
    }
    trial.episodes[index] = watcher.finish(setup.discount);
    inputs[index] = watcher.inputs();
  });
  trial.inputs = inputs[0];
  for (const InputRanges& more : inputs) widenRanges(trial.inputs, more);
  return trial;
}

}  // namespace pilotage
