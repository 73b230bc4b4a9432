#include "sim/world_batch.h"

#include <utility>

namespace pilotage {
namespace {

constexpr size_t kWorldsPerTask = 8;

}  // namespace

WorldBatch::WorldBatch(Stages stages, int worlds, uint32_t series, StageChooser chooseStage)
    : stages_(std::move(stages)), series_(series), chooseStage_(std::move(chooseStage)), slots_(worlds) {
  const Spaces& spaces = stages_[0]->spaces;
  const size_t agents = slots_.size() * spaces.agents;
  batch_.observations.resize(agents * spaces.observationSize());
  batch_.lastObservations.resize(batch_.observations.size());
  batch_.rewards.resize(agents);
  batch_.status.resize(agents);
  batch_.ended.resize(worlds);
  batch_.emergency.resize(worlds);
  for (size_t index = 0; index < slots_.size(); ++index) {
    slots_[index].episode = static_cast<uint32_t>(index);
    begin(index, false);
  }
}

std::span<float> WorldBatch::rowOf(std::vector<float>& observations, size_t index) const {
  const size_t size = observations.size() / slots_.size();
  return std::span(observations).subspan(index * size, size);
}

void WorldBatch::begin(size_t index, bool keepStage) {
  Slot& slot = slots_[index];
  const uint64_t seed = episodeSeed(EpisodeUse::Training, series_, slot.episode);
  if (!keepStage) slot.stage = chooseStage_(Random(seed, 2).uniform());
  const std::vector<uint64_t>& pinned = stages_.at(slot.stage)->pinnedSeeds;
  slot.world.reset(stages_[slot.stage],
                   pinned.empty() ? seed : pinned[Random(seed, 5).below(static_cast<int>(pinned.size()))]);
  slot.world.observe(rowOf(batch_.observations, index));
}

void WorldBatch::stepOne(size_t index, std::span<const float> actions) {
  Slot& slot = slots_[index];
  const size_t actionSize = actions.size() / slots_.size();
  try {
    slot.world.step(actions.subspan(index * actionSize, actionSize));
  } catch (const std::runtime_error&) {
    if (!cutting_) throw;  // a fault of the old stages must not keep them from being replaced
  }
  const std::vector<VehicleState>& vehicles = slot.world.state().vehicles;
  for (size_t agent = 0; agent < vehicles.size(); ++agent) {
    batch_.rewards[index * vehicles.size() + agent] = static_cast<float>(vehicles[agent].reward);
    batch_.status[index * vehicles.size() + agent] =
        cutting_ && vehicles[agent].running() ? Status::Truncated : vehicles[agent].status;
  }
  batch_.emergency[index] = !cutting_ && slot.world.inEmergency() ? 1 : 0;
  const bool ended = slot.world.ended() || cutting_;
  batch_.ended[index] = ended ? 1 : 0;
  slot.world.observe(rowOf(ended ? batch_.lastObservations : batch_.observations, index));
  if (!ended) return;
  if (!cutting_) slot.finished = {static_cast<int>(index), slot.stage, slot.world.result()};
  slot.episode += static_cast<uint32_t>(slots_.size());
  begin(index, false);
}

void WorldBatch::step(std::span<const float> actions, Workers& workers, const std::function<void()>& meanwhile) {
  const auto stepSome = [&](int task) {
    const size_t first = task * kWorldsPerTask;
    for (size_t index = first; index < std::min(first + kWorldsPerTask, slots_.size()); ++index)
      stepOne(index, actions);
  };
  workers.runBeside(static_cast<int>((slots_.size() + kWorldsPerTask - 1) / kWorldsPerTask), stepSome, meanwhile);
  finished_.clear();
  if (std::exchange(cutting_, false)) return;
  for (size_t index = 0; index < slots_.size(); ++index) {
    if (batch_.ended[index] != 0) finished_.push_back(std::move(*slots_[index].finished));
  }
}

void WorldBatch::persist(const StateIo& io) {
  cutting_ = false;
  for (size_t index = 0; index < slots_.size(); ++index) {
    Slot& slot = slots_[index];
    const StateIo own = io.scope("world", index);
    own.value("stage", slot.stage);
    own.value("episode", slot.episode);
    if (io.loading()) begin(index, true);
    slot.world.persist(own);
    slot.world.observe(rowOf(batch_.observations, index));
  }
}

}  // namespace pilotage
