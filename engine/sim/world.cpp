#include "sim/world.h"

#include <numeric>

#include "sim/common_signals.h"

namespace pilotage {
namespace {

std::vector<float> idleFrame(const Spaces& spaces) {
  std::vector<float> frame;
  for (const Segment& segment : spaces.segments)
    frame.insert(frame.end(), segment.size, static_cast<float>(segment.low));
  return frame;
}

double chosenControl(const Spaces& spaces, std::span<const float> action, int index) {
  if (!spaces.discrete()) {
    if (std::isnan(action[index])) throw std::runtime_error("an action is not a number");
    return action[index];
  }
  if (!(action[0] >= 0 && action[0] < static_cast<float>(spaces.actions.size()))) {
    throw std::runtime_error("an action is not in the scenario's table");
  }
  return spaces.actions[static_cast<size_t>(action[0])].controls[index];
}

}  // namespace

void World::reset(std::shared_ptr<const Stage> stage, uint64_t seed, int attempts) {
  const auto episode = Episode::draw(std::move(stage), seed, attempts);
  begin(episode, episode->starts[0]);
}

void World::begin(const std::shared_ptr<const Episode>& drawn, const Pose& firstStart) {
  state_ = {.episode = drawn, .noise = Random(drawn->seed, 1)};
  const Episode& episode = *state_.episode;
  const Stage& rules = *episode.stage;
  for (const Mover& mover : episode.movers) state_.moverTravel.push_back(mover.phase);
  for (int agent = 0; agent < rules.spaces.agents; ++agent) {
    const VehicleSpec& spec = rules.vehicle(agent);
    VehicleState& vehicle = state_.vehicles.emplace_back();
    vehicle.pose = agent == 0 ? firstStart : episode.starts[agent];
    vehicle.signals.resize(rules.signals.all().size());
    vehicle.pending.resize(spec.controlIndices.size() * spec.actionDelay);
    vehicle.frames = idleFrame(rules.spaces);
    vehicle.earned.resize(rules.task.terms.size());
    vehicle.height = episode.startHeights[agent];
    spec.dynamics->start(vehicle, episode, agent);
    spec.placeBody(vehicle);
  }
  refreshSignals();
  for (int agent = 0; agent < rules.spaces.agents; ++agent) {
    VehicleState& vehicle = state_.vehicles[agent];
    rules.signals.remember(vehicle.signals);
    sense(agent);
    const std::vector<float> first = vehicle.frames;
    for (int i = 1; i < rules.task.frames + rules.vehicle(agent).sensorDelay; ++i) {
      vehicle.frames.insert(vehicle.frames.end(), first.begin(), first.end());
    }
  }
}

void World::refreshSignals() {
  beginTracks();
  publishSignals();
}

void World::step(std::span<const float> actions) {
  beginTracks();
  for (VehicleState& vehicle : state_.vehicles) {
    if (!vehicle.running()) vehicle.status = Status::Absent;
    vehicle.reward = 0;
  }
  ++state_.steps;
  applyActions(actions);
  moveVehicles();
  if (stage().column) stage().column->clearBlocks(state_);
  publishSignals();
  for (int agent = 0; agent < stage().spaces.agents; ++agent) {
    // A finished vehicle's stack moves on too, as it does when a replay puts it together from single frames.
    std::vector<float>& frames = state_.vehicles[agent].frames;
    std::copy(frames.begin() + stage().spaces.frameSize(), frames.end(), frames.begin());
    if (state_.vehicles[agent].running()) sense(agent);
  }
  judge();
  pay();
}

std::span<const double> World::controlsOf(int agent) const {
  return std::span(controls_).subspan(agent * stage().spaces.controls.size(),
                                      stage().vehicle(agent).controlIndices.size());
}

void World::applyActions(std::span<const float> actions) {
  const Spaces& spaces = stage().spaces;
  const size_t actionSize = spaces.actionSize();
  controls_.resize(spaces.agents * spaces.controls.size());
  for (int agent = 0; agent < spaces.agents; ++agent) {
    VehicleState& vehicle = state_.vehicles[agent];
    if (!vehicle.running()) continue;
    const VehicleSpec& spec = stage().vehicle(agent);
    stage().signals.remember(vehicle.signals);
    vehicle.signals[kContact] = 0;
    for (size_t i = 0; i < spec.controlIndices.size(); ++i) {
      double value = chosenControl(spaces, actions.subspan(agent * actionSize, actionSize), spec.controlIndices[i]);
      if (!vehicle.pending.empty()) {
        std::swap(value, vehicle.pending.front());
        std::rotate(vehicle.pending.begin(), vehicle.pending.begin() + 1, vehicle.pending.end());
      }
      const Control& control = spaces.controls[spec.controlIndices[i]];
      value = std::clamp(value, control.low, control.high);
      controls_[agent * spaces.controls.size() + i] = vehicle.signals[spec.controlSignals[i]] = value;
    }
  }
}

void World::moveVehicles() {
  const Stage& rules = stage();
  const auto plan = [&](auto motionOf) {
    motions_.assign(state_.vehicles.size(), {});
    for (int agent = 0; agent < rules.spaces.agents; ++agent) {
      VehicleState& vehicle = state_.vehicles[agent];
      if (!vehicle.running() || vehicle.signals[kContact] != 0) continue;
      motions_[agent] = motionOf(*rules.vehicle(agent).dynamics, vehicle, controlsOf(agent));
    }
  };
  plan([](const Dynamics& dynamics, VehicleState&, auto controls) {
    return Motion{{}, dynamics.turnAtOnce(controls)};
  });
  if (std::ranges::any_of(motions_, [](const Motion& motion) { return motion.turn != 0; })) {
    physics_.move(state_, motions_, 0);
  }
  const double seconds = rules.task.step / rules.slices;
  for (int slice = 0; slice < rules.slices; ++slice) {
    plan([&](const Dynamics& dynamics, VehicleState& vehicle, auto controls) {
      publishPlace(rules, (state_.steps - 1) * rules.task.step + slice * seconds, vehicle);
      return dynamics.advance(vehicle, controls, seconds, *state_.episode);
    });
    makeMotions(seconds);
  }
  for (int agent = 0; agent < rules.spaces.agents; ++agent) {
    VehicleState& vehicle = state_.vehicles[agent];
    if (!vehicle.running()) continue;
    vehicle.velocity = (vehicle.pose.position - tracks_[agent].start) * (1 / rules.task.step);
    rules.vehicle(agent).placeBody(vehicle);
    if (vehicle.signals[kContact] != 0) rules.vehicle(agent).dynamics->halt(vehicle, *state_.episode);
  }
}

void World::beginTracks() {
  tracks_.clear();
  for (const VehicleState& vehicle : state_.vehicles)
    tracks_.push_back({vehicle.pose.position, vehicle.pose.position});
}

void World::makeMotions(double seconds) {
  planned_ = motions_;  // a contact clears the motion that it stops
  physics_.move(state_, motions_, seconds);
  for (size_t agent = 0; agent < tracks_.size(); ++agent) {
    VehicleState& vehicle = state_.vehicles[agent];
    Track& track = tracks_[agent];
    const Vec2 position = vehicle.pose.position;
    const double chord = planned_[agent].shift.length();
    const bool stopped = vehicle.signals[kContact] != 0 && chord > 0;
    const double shareMade = stopped ? std::min(1.0, (position - track.end).length() / chord) : 1;
    vehicle.signals[kTravelled] += shareMade * planned_[agent].pathLength;
    if (const std::optional<Goal>& goal = state_.episode->goals[agent]) {
      track.nearestToGoal = std::min(track.nearestToGoal, distanceToSegment(goal->centre, track.end, position));
    }
    track.end = position;
  }
}

void World::publishSignals() {
  for (int agent = 0; agent < stage().spaces.agents; ++agent) {
    VehicleState& vehicle = state_.vehicles[agent];
    if (!vehicle.running()) continue;
    publishCommon(state_, agent, tracks_[agent].nearestToGoal);
    if (stage().signals.wanted(kClearance)) {
      vehicle.signals[kClearance] = physics_.clearance(state_, agent, stage().vehicle(agent).clearanceReach);
    }
  }
  publishTeam(state_);
  if (stage().column) stage().column->publish(state_);
}

void World::sense(int agent) {
  const VehicleSpec& spec = stage().vehicle(agent);
  const std::span<float> newest = std::span(state_.vehicles[agent].frames).last(stage().spaces.frameSize());
  for (size_t i = 0; i < spec.sensors.size(); ++i) {
    spec.sensors[i]->sense(state_, agent, newest.subspan(spec.sensorSpans[i].first, spec.sensorSpans[i].second));
  }
  if (spec.sensorNoise == 0) return;
  for (size_t i = 0; i < spec.sensors.size(); ++i) {
    float* value = newest.data() + spec.sensorSpans[i].first;
    for (const Segment& segment : spec.sensors[i]->segments()) {
      for (int k = 0; k < segment.size; ++k)
        *value++ += static_cast<float>(spec.sensorNoise * (segment.high - segment.low)) * state_.noise.normal();
    }
  }
}

void World::judge() {
  const Task& task = stage().task;
  const bool outOfTime = state_.steps >= task.maxSteps;
  int teamEnd = -1;
  for (VehicleState& vehicle : state_.vehicles) {
    if (!vehicle.running()) continue;
    const std::span<const double> holds = task.endRules.evaluate(vehicle.signals);
    for (int rule = 0; rule <= task.timeoutOutcome() && vehicle.running(); ++rule) {
      const Outcome& outcome = task.outcomes[rule];
      const bool byRule = rule < task.timeoutOutcome();
      if ((outcome.atTimeLimit && !outOfTime) || (byRule && holds[rule] == 0)) continue;
      vehicle.outcome = rule;
      vehicle.status = outcome.atTimeLimit ? Status::Truncated : Status::Terminated;
      vehicle.signals[outcome.success ? kSuccess : kFailure] = byRule ? 1 : 0;
      if (outcome.endsTeam && (teamEnd < 0 || !outcome.success)) teamEnd = rule;
    }
  }
  for (VehicleState& vehicle : state_.vehicles) {
    if (vehicle.running() && teamEnd < 0) return;
    if (!vehicle.running()) continue;
    vehicle.outcome = teamEnd;
    vehicle.status = Status::Terminated;
    vehicle.signals[task.outcomes[teamEnd].success ? kSuccess : kFailure] = 1;
  }
  // The team succeeds only if every vehicle does; otherwise the earliest rule that failed one names the outcome.
  const auto rank = [&](const VehicleState& v) { return std::pair(task.outcomes[v.outcome].success, v.outcome); };
  state_.outcome = std::ranges::min_element(state_.vehicles, {}, rank)->outcome;
}

void World::pay() {
  const Task& task = stage().task;
  double total = 0;
  int present = 0;
  for (VehicleState& vehicle : state_.vehicles) {
    if (vehicle.status == Status::Absent) continue;
    const std::span<const double> terms = task.terms.evaluate(vehicle.signals);
    for (size_t i = 0; i < terms.size(); ++i) {
      vehicle.earned[i] += terms[i];
      vehicle.reward += terms[i];
    }
    total += vehicle.reward;
    ++present;
  }
  for (VehicleState& vehicle : state_.vehicles) {
    if (task.sharedReward && vehicle.status != Status::Absent) vehicle.reward = total / present;
  }
}

bool World::inEmergency() const {
  const Formulas& emergency = stage().task.emergency;
  return emergency.size() > 0 && std::ranges::any_of(state_.vehicles, [&](const VehicleState& vehicle) {
           return vehicle.status != Status::Absent && emergency.evaluate(vehicle.signals)[0] != 0;
         });
}

void World::observe(std::span<float> observations) const {
  const size_t size = stage().spaces.observationSize();
  for (size_t agent = 0; agent < state_.vehicles.size(); ++agent) {
    std::copy_n(state_.vehicles[agent].frames.begin(), size, &observations[agent * size]);
  }
}

EpisodeResult World::result() const {
  EpisodeResult result{state_.episode->stage, state_.episode->seed, state_.steps, state_.outcome};
  result.terms.resize(stage().task.terms.size());
  result.figures.resize(stage().task.figures.size());
  for (const VehicleState& vehicle : state_.vehicles) {
    result.vehicleReturns.push_back(std::accumulate(vehicle.earned.begin(), vehicle.earned.end(), 0.0));
    const std::span<const double> figures = stage().task.figures.evaluate(vehicle.signals);
    for (size_t i = 0; i < figures.size(); ++i) result.figures[i] += figures[i] / stage().spaces.agents;
    for (size_t i = 0; i < result.terms.size(); ++i) result.terms[i] += vehicle.earned[i] / stage().spaces.agents;
  }
  result.episodeReturn = std::accumulate(result.terms.begin(), result.terms.end(), 0.0);
  return result;
}

}  // namespace pilotage
