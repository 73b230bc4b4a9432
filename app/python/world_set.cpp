#include "world_set.h"

#include <fmt/format.h>

#include "config/document.h"
#include "config/run_scenario.h"

namespace pilotage {
namespace {

constexpr size_t kPlacesPerTask = 8;

std::shared_ptr<const Stage> stageOf(const std::string& scenario, const std::string& stage,
                                     const std::vector<std::string>& overrides) {
  Problems problems;
  const Scenario compiled = Scenario::compile(withOverrides(RunScenario::loadAny(scenario), overrides), problems);
  if (hasErrors(problems)) throw ScenarioError(problems);
  return compiled.stage(stage);
}

/// Never a test episode.
uint64_t nextEpisode(Random& episodes) {
  return episodeSeed(EpisodeUse::Training, 0, 0) | episodes.bits() >> 2;
}

size_t checkedCount(int count, int most, const char* what) {
  if (count < 1 || count > most) throw InputError(fmt::format("the number of {} must be from 1 to {}", what, most));
  return count;
}

}  // namespace

WorldSet::WorldSet(const std::string& scenario, const std::string& stage, const std::vector<std::string>& overrides,
                   int worlds, int threads)
    : stage_(stageOf(scenario, stage, overrides)),
      places_(checkedCount(worlds, 4096, "worlds")),
      workers_(static_cast<int>(checkedCount(threads, 1024, "threads"))) {
  for (int slot = 0; slot < std::ssize(stage_->signals.all()); ++slot) {
    if (!stage_->signals.computed(slot)) continue;
    slots_.push_back(slot);
    detailNames_.push_back(stage_->signals.all()[slot].name);
  }
  for (const std::string& term : stage_->task.termNames) detailNames_.push_back("reward/" + term);
  const size_t agents = places_.size() * stage_->spaces.agents;
  batch.observations.resize(agents * stage_->spaces.observationSize());
  batch.lastObservations.resize(batch.observations.size());
  batch.rewards.resize(agents);
  batch.status.resize(agents);
  outcomes.resize(worlds, -1);
  vehicleOutcomes.resize(agents, -1);
  details.resize(detailNames_.size() * agents);
  lastDetails.resize(details.size());
}

void WorldSet::publish(size_t index, std::vector<float>& observations, std::vector<double>& into) {
  Place& place = places_[index];
  const size_t size = observations.size() / places_.size();
  place.world.observe(std::span(observations).subspan(index * size, size));
  const std::vector<VehicleState>& vehicles = place.world.state().vehicles;
  const size_t stride = places_.size() * vehicles.size();
  double* before = place.earned.data();
  for (size_t agent = 0; agent < vehicles.size(); ++agent) {
    size_t at = index * vehicles.size() + agent;
    for (const int slot : slots_) into[std::exchange(at, at + stride)] = vehicles[agent].signals[slot];
    for (const double total : vehicles[agent].earned)
      into[std::exchange(at, at + stride)] = total - std::exchange(*before++, total);
  }
}

void WorldSet::begin(size_t index, uint64_t seed) {
  Place& place = places_[index];
  place.world.reset(stage_, seed);
  place.begun = true;
  place.earned.assign(stage_->spaces.agents * stage_->task.termNames.size(), 0);
  publish(index, batch.observations, details);
}

void WorldSet::reset(int world, std::optional<uint64_t> seed) {
  const std::scoped_lock lock(mutex_);
  Place& place = places_.at(world);
  if (seed) place.episodes = Random(*seed, 7);
  outcomes[world] = -1;
  begin(world, seed ? *seed : nextEpisode(place.episodes));
}

void WorldSet::check(std::span<const float> actions) const {
  const Spaces& spaces = stage_->spaces;
  if (const size_t wanted = places_.size() * spaces.agents * spaces.actionSize(); actions.size() != wanted)
    throw InputError(fmt::format("expected {} action values, not {}", wanted, actions.size()));
  for (const float action : actions) {
    if (std::isnan(action)) throw InputError("an action is not a number");
    if (spaces.discrete() &&
        (action < 0 || action >= static_cast<float>(spaces.actions.size()) || action != std::floor(action)))
      throw InputError(
          fmt::format("the action {} is not a whole number from 0 to {}", action, spaces.actions.size() - 1));
  }
  if (std::ranges::any_of(places_, [](const Place& place) { return !place.begun || place.world.ended(); }))
    throw std::runtime_error("no episode is under way; call reset() first");
}

void WorldSet::stepOne(size_t index, std::span<const float> actions, bool restart) {
  Place& place = places_[index];
  const size_t size = actions.size() / places_.size();
  place.world.step(actions.subspan(index * size, size));
  const WorldState& state = place.world.state();
  for (size_t agent = 0, row = index * state.vehicles.size(); agent < state.vehicles.size(); ++agent, ++row) {
    batch.rewards[row] = static_cast<float>(state.vehicles[agent].reward);
    vehicleOutcomes[row] = state.vehicles[agent].outcome;
    batch.status[row] = state.vehicles[agent].status;
  }
  outcomes[index] = state.outcome;
  if (!restart || !place.world.ended()) return publish(index, batch.observations, details);
  publish(index, batch.lastObservations, lastDetails);
  begin(index, nextEpisode(place.episodes));
}

void WorldSet::step(std::span<const float> actions, bool restart) {
  const std::scoped_lock lock(mutex_);
  check(actions);
  workers_.run(static_cast<int>((places_.size() + kPlacesPerTask - 1) / kPlacesPerTask), [&](int task) {
    for (size_t index = task * kPlacesPerTask; index < std::min((task + 1) * kPlacesPerTask, places_.size());
         ++index)
      stepOne(index, actions, restart);
  });
}

}  // namespace pilotage
