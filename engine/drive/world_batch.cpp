#include "drive/world_batch.h"

namespace pilotage {

WorldBatch::WorldBatch(Stages stages, int worlds, uint32_t series, StageChooser chooseStage,
                       StartChooser chooseStart)
    : stages_(std::move(stages)),
      series_(series),
      chooseStage_(std::move(chooseStage)),
      chooseStart_(std::move(chooseStart)),
      rewardUnits_(stages_[0]->learningGroupCount, 1),
      slots_(worlds),
      stepper_(
          worlds, [this](size_t lane) { return choiceOf(slots_[lane]); },
          {.began = [this](size_t lane, const World& world) { observe(lane, world, &StepBatch::observations); },
           .decided = std::bind_front(&WorldBatch::takeActions, this),
           .stepped = std::bind_front(&WorldBatch::noteStep, this)}) {
  for (const AgentGroup& group : stages_[0]->learningGroups()) {
    actions_.emplace_back(worlds * group.actionValues());
    StepBatch& batch = batches_.emplace_back();
    batch.observations.resize(worlds * group.observationValues());
    batch.lastObservations.resize(batch.observations.size());
    batch.rewards.resize(worlds * group.agents.size());
    batch.status.resize(batch.rewards.size());
    batch.ended.resize(worlds);
    batch.emergency.resize(worlds);
  }
  for (int world = 0; world < worlds; ++world) assign(world, world);
  stepper_.beginAll();
}

void WorldBatch::assign(int world, uint32_t episode) {
  Slot& slot = slots_[world];
  Random random(episodeSeed(EpisodeUse::Training, series_, episode), 2);
  slot.episode = episode;
  slot.stage = chooseStage_(random.uniform());
  slot.nearer = chooseStart_ ? chooseStart_(world, random.uniform()).value_or(-1) : -1;
}

EpisodeChoice WorldBatch::choiceOf(const Slot& slot) const {
  const uint64_t seed = episodeSeed(EpisodeUse::Training, series_, slot.episode);
  const std::vector<uint64_t>& pinned = stages_.at(slot.stage)->pinnedSeeds;
  return {stages_[slot.stage],
          pinned.empty() ? seed : pinned[Random(seed, 5).below(static_cast<int>(pinned.size()))],
          slot.nearer >= 0 ? std::optional(slot.nearer) : std::nullopt};
}

void WorldBatch::takeActions(size_t lane, const World& world) {
  for (size_t index = 0; index < actions_.size(); ++index) {
    const AgentGroup& group = world.stage().groups[index];
    std::copy_n(&actions_[index][lane * group.actionValues()], group.actionValues(),
                &stepper_.actions(lane)[group.firstAction]);
  }
}

void WorldBatch::observe(size_t lane, const World& world, std::vector<float> StepBatch::*array) {
  for (int group = 0; group < std::ssize(batches_); ++group) {
    const size_t size = world.stage().groups[group].observationValues();
    world.observe(group, std::span(batches_[group].*array).subspan(lane * size, size));
  }
}

void WorldBatch::noteStep(size_t lane, const World& world) {
  const bool cut = stepper_.cutting();
  const bool ended = world.ended() || cut;
  const bool emergency = !cut && world.inEmergency();
  for (size_t group = 0; group < batches_.size(); ++group) {
    StepBatch& batch = batches_[group];
    const std::vector<int>& agents = world.stage().groups[group].agents;
    for (size_t member = 0, row = lane * agents.size(); member < agents.size(); ++member, ++row) {
      const VehicleState& vehicle = world.state().vehicles[agents[member]];
      batch.rewards[row] = static_cast<float>(vehicle.reward / rewardUnits_[group]);
      batch.status[row] = cut && vehicle.running() ? Status::Truncated : vehicle.status;
    }
    batch.emergency[lane] = emergency ? 1 : 0;
    batch.ended[lane] = ended ? 1 : 0;
  }
  observe(lane, world, ended ? &StepBatch::lastObservations : &StepBatch::observations);
  if (!ended) return;
  Slot& slot = slots_[lane];
  if (!cut) slot.finished = {static_cast<int>(lane), choiceOf(slot).nearer, world.result()};
  assign(static_cast<int>(lane), slot.episode + static_cast<uint32_t>(slots_.size()));
}

void WorldBatch::step(Workers& workers, const std::function<void()>& meanwhile) {
  stepper_.step(workers, meanwhile);
  finished_.clear();
  for (int world = 0; world < std::ssize(slots_); ++world) {
    if (batches_[0].ended[world] == 0) continue;
    if (auto finished = std::exchange(slots_[world].finished, std::nullopt))
      finished_.push_back(std::move(*finished));
  }
}

void WorldBatch::persist(const StateIo& io) {
  stepper_.cutShort(false);
  for (size_t lane = 0; lane < slots_.size(); ++lane) {
    const StateIo own = io.scope("world", lane);
    own.value("stage", slots_[lane].stage);
    own.value("episode", slots_[lane].episode);
    if (io.loading()) slots_[lane].nearer = -1;
    if (!own.lacks("nearer")) own.value("nearer", slots_[lane].nearer);
    if (io.loading()) stepper_.begin(lane);
    stepper_.world(lane).persist(own);
    observe(lane, stepper_.world(lane), &StepBatch::observations);
  }
}

}  // namespace pilotage
