#include "world_set.h"

#include <fmt/format.h>

#include "config/document.h"
#include "config/yaml.h"
#include "judge/deployment.h"
#include "picture.h"
#include "scenario/recipe.h"

namespace pilotage {
namespace {

PortableStage stageOf(const Node& document, const std::string& stage) {
  const Scenario scenario = Recipe::compile(document, {.trains = false}).scenario;
  return {scenario.resolved, scenario.stage(stage)};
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

PortableStage PortableStage::find(const std::string& scenario, const std::string& stage,
                                  const std::vector<std::string>& overrides) {
  return stageOf(withOverrides(findDocument(scenario), overrides), stage);
}

PortableStage PortableStage::parse(const std::string& text, const std::string& stage) {
  return stageOf(parseDocument({"the pickled scenario", text}), stage);
}

std::string PortableStage::text() const {
  return emitYaml(resolved);
}

WorldSet::WorldSet(std::shared_ptr<const Stage> stage, int worlds, int threads)
    : stage_(std::move(stage)),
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
  slots_[lane].measured = true;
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
  if (seed) slots_.at(world).episodes = Random(*seed, 7);
  beginNext(world, seed);
}

void WorldSet::beginNext(size_t lane, std::optional<uint64_t> seed) {
  Slot& slot = slots_.at(lane);
  const size_t agents = stage_->learners.size();
  std::fill_n(&batch.rewards[lane * agents], agents, 0);
  std::fill_n(&batch.status[lane * agents], agents, Status::Running);
  outcomes[lane] = -1;
  slot.nextSeed = seed ? *seed : drawEpisode(slot.episodes);
  stepper_.begin(lane);
}

void WorldSet::check(std::span<const float> actions, Restart restart) const {
  const size_t size = stage_->actionValues();
  if (actions.size() != slots_.size() * size)
    throw InputError(fmt::format("expected {} action values, not {}", slots_.size() * size, actions.size()));
  for (size_t lane = 0; lane < slots_.size(); ++lane) {
    for (const AgentGroup& group : stage_->learningGroups()) {
      for (const float action : actions.subspan(lane * size + group.firstAction, group.actionValues()))
        checkAction(action, group.spaces);
    }
    const bool restarts = restart == Restart::NextStep && outcomes[lane] >= 0;
    if (!stepper_.running(lane) && !restarts)
      throw std::runtime_error("no episode is under way; call reset() first");
  }
}

void WorldSet::step(std::span<const float> actions, Restart restart) {
  const std::scoped_lock lock(mutex_);
  check(actions, restart);
  const size_t size = stage_->actionValues();
  for (size_t lane = 0; lane < slots_.size(); ++lane)
    std::ranges::copy(actions.subspan(lane * size, size), stepper_.actions(lane).begin());
  std::vector<size_t> ended;
  for (size_t lane = 0; lane < slots_.size(); ++lane) {
    if (!stepper_.running(lane)) ended.push_back(lane);
  }
  restarting_ = restart == Restart::SameStep;
  stepper_.step(workers_);
  for (const size_t lane : ended) beginNext(lane, std::nullopt);
}

void WorldSet::persist(const StateIo& io) {
  const std::scoped_lock lock(mutex_);
  for (size_t lane = 0; lane < slots_.size(); ++lane) {
    const StateIo own = io.scope("world", lane);
    Slot& slot = slots_[lane];
    World& world = stepper_.world(lane);
    own.value("episodes", slot.episodes.state());
    std::vector<uint64_t> seeds;  // none before the first reset
    if (world.state().episode) seeds.push_back(world.state().episode->seed);
    own.values("seed", seeds);
    if (seeds.empty()) continue;
    if (io.loading()) beginNext(lane, seeds[0]);
    world.persist(own);
    own.values("earned", slot.earned);
    if (!io.loading()) continue;
    stepper_.resume(lane, world.state());
    slot.measured = world.state().steps == 0;
  }
  io.fixed("observations", std::span(batch.observations));
  io.fixed("outcomes", std::span(outcomes));
}

const World& WorldSet::begunWorld(int world) const {
  if (!stepper_.world(world).state().episode) throw std::runtime_error("no episode has begun; call reset() first");
  return stepper_.world(world);
}

std::string WorldSet::picture(int world) {
  const std::scoped_lock lock(mutex_);
  return pictureOf(begunWorld(world).state());
}

NamedReadings WorldSet::readings(int world, int learner) {
  const std::scoped_lock lock(mutex_);
  const World& begun = begunWorld(world);
  if (!slots_[world].measured) throw std::runtime_error("a copy has no readings until its next step or reset");
  return readingsOf(begun, stage_->learners.at(learner));
}

}  // namespace pilotage
