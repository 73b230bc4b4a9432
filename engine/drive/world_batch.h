#pragma once

#include "drive/episode_stepper.h"

namespace pilotage {

/// The worlds that a run trains in, with their steps as the learners' arrays.
class WorldBatch {
 public:
  using Stages = std::vector<std::shared_ptr<const Stage>>;
  /// The stage of an episode, given a number in [0, 1) that its seed decides. Called from any thread.
  using StageChooser = std::function<int(double draw)>;

  /// For a world's next episode, given another such number: `EpisodeChoice::nearer`. Called from any thread.
  using StartChooser = std::function<std::optional<double>(int world, double draw)>;

  struct Finished {
    int world = 0;
    std::optional<double> nearer;
    EpisodeResult result;
  };

  /// The same groups must learn in every stage. Episodes come from the training series `series`.
  WorldBatch(Stages stages, int worlds, uint32_t series, StageChooser chooseStage, StartChooser chooseStart = {});
  WorldBatch(const WorldBatch&) = delete;

  /// Of a group that learns, for the next step: [world, member, value].
  std::span<float> actions(int group) { return actions_[group]; }
  /// Steps every world, while the caller does `meanwhile`.
  void step(Workers& workers, const std::function<void()>& meanwhile);

  /// New episodes come from these stages. The next step cuts the running ones short, and does not count them.
  void replaceStages(Stages stages) {
    stages_ = std::move(stages);
    stepper_.cutShort(true);
  }

  /// By group that learns: the batches give rewards in these units.
  void setRewardUnits(std::vector<double> units) { rewardUnits_ = std::move(units); }

  bool startedNearer(int world) const { return slots_[world].nearer >= 0; }
  int stageOf(int world) const { return slots_[world].stage; }
  const StepBatch& batch(int group) const { return batches_[group]; }
  /// The episodes that the last step ended, by world.
  const std::vector<Finished>& finished() const { return finished_; }
  void persist(const StateIo& io);

 private:
  struct alignas(64) Slot {
    int stage = 0;
    uint32_t episode = 0;  // its index in the series
    double nearer = -1;    // below 0: from its own start
    std::optional<Finished> finished;
  };

  void assign(int world, uint32_t episode);
  EpisodeChoice choiceOf(const Slot& slot) const;
  void takeActions(size_t lane, const World& world);
  void observe(size_t lane, const World& world, std::vector<float> StepBatch::*array);
  void noteStep(size_t lane, const World& world);

  Stages stages_;
  uint32_t series_;
  StageChooser chooseStage_;
  StartChooser chooseStart_;
  std::vector<double> rewardUnits_;
  std::vector<Slot> slots_;
  std::vector<std::vector<float>> actions_;  // by group
  std::vector<StepBatch> batches_;
  std::vector<Finished> finished_;
  EpisodeStepper stepper_;
};

}  // namespace pilotage
