#include "drive/world_batch.h"

namespace pilotage {

WorldBatch::WorldBatch(Stages stages, int worlds, uint32_t series, StageChooser chooseStage)
    : stages_(std::move(stages)),
      series_(series),
      chooseStage_(std::move(chooseStage)),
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
  for (int world = 0; world < worlds; ++world) assign(slots_[world], world);
  stepper_.beginAll();
}

void WorldBatch::assign(Slot& slot, uint32_t episode) const {
  slot.episode = episode;
  slot.stage = chooseStage_(Random(episodeSeed(EpisodeUse::Training, series_, episode), 2).uniform());
}

EpisodeChoice WorldBatch::choiceOf(const Slot& slot) const {
  const uint64_t seed = episodeSeed(EpisodeUse::Training, series_, slot.episode);
  const std::vector<uint64_t>& pinned = stages_.at(slot.stage)->pinnedSeeds;
  return {stages_[slot.stage],
          pinned.empty() ? seed : pinned[Random(seed, 5).below(static_cast<int>(pinned.size()))]};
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
      batch.rewards[row] = static_cast<float>(vehicle.reward);
      batch.status[row] = cut && vehicle.running() ? Status::Truncated : vehicle.status;
    }
    batch.emergency[lane] = emergency ? 1 : 0;
    batch.ended[lane] = ended ? 1 : 0;
  }
  observe(lane, world, ended ? &StepBatch::lastObservations : &StepBatch::observations);
  if (!ended) return;
  Slot& slot = slots_[lane];
  if (!cut) slot.result = world.result();
  assign(slot, slot.episode + static_cast<uint32_t>(slots_.size()));
}

void WorldBatch::step(Workers& workers, const std::function<void()>& meanwhile) {
  stepper_.step(workers, meanwhile);
  finished_.clear();
  for (int world = 0; world < std::ssize(slots_); ++world) {
    if (batches_[0].ended[world] == 0) continue;
    if (auto result = std::exchange(slots_[world].result, std::nullopt))
      finished_.push_back({world, std::move(*result)});
  }
}

void WorldBatch::persist(const StateIo& io) {
  stepper_.cutShort(false);
  for (size_t lane = 0; lane < slots_.size(); ++lane) {
    const StateIo own = io.scope("world", lane);
    own.value("stage", slots_[lane].stage);
    own.value("episode", slots_[lane].episode);
    if (io.loading()) stepper_.begin(lane);
    stepper_.world(lane).persist(own);
    observe(lane, stepper_.world(lane), &StepBatch::observations);
  }
}

}  // namespace pilotage
