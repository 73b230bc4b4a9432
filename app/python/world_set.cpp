#include "world_set.h"

#include <fmt/format.h>

#include "config/document.h"
#include "judge/deployment.h"
#include "scenario/recipe.h"

namespace pilotage {
namespace {

std::shared_ptr<const Stage> stageOf(const std::string& scenario, const std::string& stage,
                                     const std::vector<std::string>& overrides) {
  return Recipe::compile(withOverrides(findDocument(scenario), overrides), {.trains = false}).scenario.stage(stage);
}

/// Never a test episode.
uint64_t drawEpisode(Random& episodes) {
  return episodeSeed(EpisodeUse::Training, 0, 0) | episodes.bits() >> 2;
}

size_t checkedCount(int count, int most, const char* what) {
  if (count < 1 || count > most) throw InputError(fmt::format("the number of {} must be from 1 to {}", what, most));
  return count;
}

void checkAction(float action, const Spaces& spaces) {
  if (std::isnan(action)) throw InputError("an action is not a number");
  if (spaces.discrete() &&
      (action < 0 || action >= static_cast<float>(spaces.actions.size()) || action != std::floor(action)))
    throw InputError(
        fmt::format("the action {} is not a whole number from 0 to {}", action, spaces.actions.size() - 1));
}

}  // namespace

WorldSet::WorldSet(const std::string& scenario, const std::string& stage, const std::vector<std::string>& overrides,
                   int worlds, int threads)
    : stage_(stageOf(scenario, stage, overrides)),
      slots_(checkedCount(worlds, 4096, "worlds")),
      stepper_(worlds, std::bind_front(&WorldSet::nextEpisode, this),
               {.began = std::bind_front(&WorldSet::noteStart, this),
                .stepped = std::bind_front(&WorldSet::noteStep, this)}),
      workers_(static_cast<int>(checkedCount(threads, 1024, "threads"))) {
  for (int slot = 0; slot < std::ssize(stage_->signals.all()); ++slot) {
    if (!stage_->signals.computed(slot)) continue;
    signalSlots_.push_back(slot);
    detailNames_.push_back(stage_->signals.all()[slot].name);
  }
  for (const std::string& term : stage_->task.termNames) detailNames_.push_back("reward/" + term);
  size_t observed = 0;
  for (const AgentGroup& group : stage_->learningGroups()) observed += group.observationValues();
  const size_t agents = slots_.size() * stage_->learners.size();
  batch.observations.resize(slots_.size() * observed);
  batch.lastObservations.resize(batch.observations.size());
  batch.rewards.resize(agents);
  batch.status.resize(agents);
  outcomes.resize(worlds, -1);
  vehicleOutcomes.resize(agents, -1);
  details.resize(detailNames_.size() * agents);
  lastDetails.resize(details.size());
}

void WorldSet::publish(size_t lane, const World& world, std::vector<float>& observations,
                       std::vector<double>& into) {
  const size_t size = observations.size() / slots_.size();
  world.observe(std::span(observations).subspan(lane * size, size));
  const size_t agents = stage_->learners.size();
  const size_t stride = slots_.size() * agents;
  double* before = slots_[lane].earned.data();
  for (size_t agent = 0; agent < agents; ++agent) {
    const VehicleState& vehicle = world.state().vehicles[stage_->learners[agent]];
    size_t at = lane * agents + agent;
    for (const int slot : signalSlots_) into[std::exchange(at, at + stride)] = vehicle.signals[slot];
    for (const double total : vehicle.earned)
      into[std::exchange(at, at + stride)] = total - std::exchange(*before++, total);
  }
}

std::optional<EpisodeChoice> WorldSet::nextEpisode(size_t lane) {
  const std::optional<uint64_t> seed = std::exchange(slots_[lane].nextSeed, std::nullopt);
  return seed ? std::optional(EpisodeChoice{stage_, *seed}) : std::nullopt;
}

void WorldSet::noteStart(size_t lane, const World& world) {
  slots_[lane].earned.assign(stage_->learners.size() * stage_->task.termNames.size(), 0);
  publish(lane, world, batch.observations, details);
}

void WorldSet::noteStep(size_t lane, const World& world) {
  size_t row = lane * stage_->learners.size();
  for (const int agent : stage_->learners) {
    const VehicleState& vehicle = world.state().vehicles[agent];
    batch.rewards[row] = static_cast<float>(vehicle.reward);
    vehicleOutcomes[row] = vehicle.outcome;
    batch.status[row++] = vehicle.status;
  }
  outcomes[lane] = world.state().outcome;
  if (!restarting_ || !world.ended()) return publish(lane, world, batch.observations, details);
  publish(lane, world, batch.lastObservations, lastDetails);
  slots_[lane].nextSeed = drawEpisode(slots_[lane].episodes);
}

void WorldSet::reset(int world, std::optional<uint64_t> seed) {
  const std::scoped_lock lock(mutex_);
  Slot& slot = slots_.at(world);
  if (seed) slot.episodes = Random(*seed, 7);
  outcomes[world] = -1;
  slot.nextSeed = seed ? *seed : drawEpisode(slot.episodes);
  stepper_.begin(world);
}

void WorldSet::check(std::span<const float> actions) const {
  const size_t size = stage_->actionValues();
  if (actions.size() != slots_.size() * size)
    throw InputError(fmt::format("expected {} action values, not {}", slots_.size() * size, actions.size()));
  for (size_t lane = 0; lane < slots_.size(); ++lane) {
    for (const AgentGroup& group : stage_->learningGroups()) {
      for (const float action : actions.subspan(lane * size + group.firstAction, group.actionValues()))
        checkAction(action, group.spaces);
    }
    if (!stepper_.running(lane)) throw std::runtime_error("no episode is under way; call reset() first");
  }
}

void WorldSet::step(std::span<const float> actions, bool restart) {
  const std::scoped_lock lock(mutex_);
  check(actions);
  const size_t size = stage_->actionValues();
  for (size_t lane = 0; lane < slots_.size(); ++lane)
    std::ranges::copy(actions.subspan(lane * size, size), stepper_.actions(lane).begin());
  restarting_ = restart;
  stepper_.step(workers_);
}

NamedReadings WorldSet::readings(int world, int learner) {
  const std::scoped_lock lock(mutex_);
  if (!stepper_.world(world).state().episode) throw std::runtime_error("no episode has begun; call reset() first");
  return readingsOf(stepper_.world(world), stage_->learners.at(learner));
}

}  // namespace pilotage
