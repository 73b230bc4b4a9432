#include "world/world.h"

#include "world/common_signals.h"

namespace pilotage {
namespace {

/// Adds noise to the newest frame, with a deviation that is a share of each value's span.
void blur(const ObservationBuilder& observer, double share, Random& noise, VehicleState& vehicle) {
  for (const ObservationBuilder::Input& input : observer.inputs()) {
    float* value = observer.newestFrame(vehicle).data() + input.first;
    for (const Segment& segment : input.encoder->segments()) {
      for (int i = 0; i < segment.size; ++i)
        *value++ += static_cast<float>(share * (segment.high - segment.low)) * noise.normal();
    }
  }
}

}  // namespace

void World::reset(std::shared_ptr<const Stage> stage, uint64_t seed, int attempts) {
  const auto episode = Episode::draw(std::move(stage), seed, attempts);
  begin(episode, episode->starts);
}

void World::restartAt(std::span<const Pose> poses) {
  std::vector<Pose> starts = state_.episode->starts;
  std::ranges::copy(poses, starts.begin());
  begin(std::shared_ptr(state_.episode), starts);
}

void World::begin(const std::shared_ptr<const Episode>& drawn, std::span<const Pose> starts) {
  state_ = {.episode = drawn, .noise = Random(drawn->seed, 1), .features = drawn->features};
  const Episode& episode = *state_.episode;
  const Stage& rules = *episode.stage;
  for (const Mover& mover : episode.movers) state_.moverTravel.push_back(mover.phase);
  for (int agent = 0; agent < rules.agents(); ++agent) {
    const VehicleSpec& spec = rules.vehicle(agent);
    VehicleState& vehicle = state_.vehicles.emplace_back();
    vehicle.pose = starts[agent];
    vehicle.signals.resize(rules.signals.all().size());
    vehicle.pending.resize(spec.controlIndices.size() * spec.actionDelay);
    spec.observer.start(vehicle);
    vehicle.earned.resize(rules.task.termNames.size());
    vehicle.height = episode.startHeights[agent];
    spec.dynamics->start(vehicle, episode, agent);
    spec.placeBody(vehicle);
  }
  refreshSignals();
  for (int agent = 0; agent < rules.agents(); ++agent) {
    VehicleState& vehicle = state_.vehicles[agent];
    rules.signals.remember(vehicle.signals);
    sense(agent);
    rules.vehicle(agent).observer.fitStack(vehicle);
  }
}

void World::refreshSignals() {
  beginTracks();
  publishSignals();
}

void World::step(std::span<const float> actions) {
  actions_.assign(actions.begin(), actions.end());
  consultDrivers();
  beginTracks();
  for (VehicleState& vehicle : state_.vehicles) {
    if (!vehicle.running()) vehicle.status = Status::Absent;
    vehicle.reward = 0;
  }
  ++state_.steps;
  controls_.resize(stage().agents());
  for (const AgentGroup& group : stage().groups) {
    const size_t size = group.spaces.actionSize();
    for (size_t member = 0; member < group.agents.size(); ++member)
      applyAction(group.agents[member], group.spaces,
                  std::span(actions_).subspan(group.firstAction + member * size, size));
  }
  moveVehicles();
  for (size_t i = 0; i < state_.features.size(); ++i)
    stage().world.features[i]->advance(state_, state_.features[i]);
  publishSignals();
  for (int agent = 0; agent < stage().agents(); ++agent) {
    // A finished vehicle's stack moves on too, as it does when a replay puts it together from single frames.
    stage().vehicle(agent).observer.shift(state_.vehicles[agent]);
    if (state_.vehicles[agent].running()) sense(agent);
  }
  judge(state_);
  pay(state_);
}

void World::consultDrivers() {
  const std::vector<AgentGroup>& groups = stage().groups;
  actions_.resize(groups.back().firstAction + groups.back().actionValues());
  for (int index = stage().learningGroupCount; index < std::ssize(groups); ++index) {
    const AgentGroup& group = groups[index];
    const Turn turn{this, std::span(actions_).subspan(group.firstAction, group.actionValues())};
    group.driver->act(index, {&turn, 1});
  }
}

void World::applyAction(int agent, const Spaces& spaces, std::span<const float> action) {
  VehicleState& vehicle = state_.vehicles[agent];
  if (!vehicle.running()) return;
  const VehicleSpec& spec = stage().vehicle(agent);
  stage().signals.remember(vehicle.signals);
  vehicle.signals[kContact] = 0;
  vehicle.hit = {};
  controls_[agent].resize(spec.controlIndices.size());
  for (size_t i = 0; i < spec.controlIndices.size(); ++i) {
    double value = spaces.controlOf(action, spec.controlIndices[i]);
    if (!vehicle.pending.empty()) {
      std::swap(value, vehicle.pending.front());
      std::rotate(vehicle.pending.begin(), vehicle.pending.begin() + 1, vehicle.pending.end());
    }
    const Control& control =
        spaces.controls[spec.controlIndices[i]];  // a delay starts with zeros, which may lie outside
    controls_[agent][i] = vehicle.signals[spec.controlSignals[i]] = std::clamp(value, control.low, control.high);
  }
}

void World::moveVehicles() {
  const Stage& rules = stage();
  const auto plan = [&](auto motionOf) {
    motions_.assign(state_.vehicles.size(), {});
    for (int agent = 0; agent < rules.agents(); ++agent) {
      VehicleState& vehicle = state_.vehicles[agent];
      if (!vehicle.running() || vehicle.signals[kContact] != 0) continue;
      motions_[agent] =
          motionOf(*rules.vehicle(agent).dynamics, vehicle, std::span<const double>(controls_[agent]));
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
  for (int agent = 0; agent < rules.agents(); ++agent) {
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
  for (int agent = 0; agent < stage().agents(); ++agent) {
    VehicleState& vehicle = state_.vehicles[agent];
    if (!vehicle.running()) continue;
    publishCommon(state_, agent, tracks_[agent].nearestToGoal);
    if (stage().signals.wanted(kClearance)) {
      vehicle.signals[kClearance] = physics_.clearance(state_, agent, stage().vehicle(agent).clearanceReach);
    }
  }
  publishTeam(state_);
  for (size_t i = 0; i < state_.features.size(); ++i)
    stage().world.features[i]->publish(state_, state_.features[i]);
}

void World::sense(int agent) {
  const VehicleSpec& spec = stage().vehicle(agent);
  VehicleState& vehicle = state_.vehicles[agent];
  readings_.resize(stage().agents());
  std::vector<Reading>& readings = readings_[agent];
  readings.resize(spec.sensors.size());
  for (size_t i = 0; i < readings.size(); ++i) {
    spec.sensors[i]->measure(state_, agent, state_.noise, readings[i]);
  }
  spec.observer.encode(readings, state_.episode->terrain->frame(), vehicle);
  if (spec.sensorNoise > 0) blur(spec.observer, spec.sensorNoise, state_.noise, vehicle);
}

bool World::inEmergency() const {
  const Formulas& emergency = stage().task.emergency;
  return emergency.size() > 0 && std::ranges::any_of(state_.vehicles, [&](const VehicleState& vehicle) {
           return vehicle.status != Status::Absent && emergency.evaluate(vehicle.signals)[0] != 0;
         });
}

void World::observe(std::span<float> observations) const {
  for (int group = 0; group < stage().learningGroupCount; ++group) {
    observe(group, observations);
    observations = observations.subspan(stage().groups[group].observationValues());
  }
}

void World::observe(int group, std::span<float> observations) const {
  auto out = observations.begin();
  for (const int agent : stage().groups[group].agents)
    out = std::ranges::copy(stage().vehicle(agent).observer.observation(state_.vehicles[agent]), out).out;
}

}  // namespace pilotage
