#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/workers.h"
#include "sim/world.h"

namespace pilotage {

/// Many worlds stepped together, each starting a new episode as soon as one ends.
class WorldBatch {
 public:
  using Stages = std::vector<std::shared_ptr<const Stage>>;
  /// The stage of an episode, given a number in [0, 1) that its seed decides. Called from any thread.
  using StageChooser = std::function<int(double draw)>;

  struct Finished {
    int world = 0;
    int stage = 0;
    EpisodeResult result;
  };

  /// Every stage must have the same spaces. Episodes come from the training series `series`.
  WorldBatch(Stages stages, int worlds, uint32_t series, StageChooser chooseStage);

  /// Steps every world with its part of `actions`, while the caller does `meanwhile`.
  void step(std::span<const float> actions, Workers& workers, const std::function<void()>& meanwhile);

  /// New episodes come from these stages. The next step cuts the running ones short, and does not count them.
  void replaceStages(Stages stages) {
    stages_ = std::move(stages);
    cutting_ = true;
  }

  int stageOf(int world) const { return slots_[world].stage; }
  const StepBatch& batch() const { return batch_; }
  /// The episodes that the last step ended, by world.
  const std::vector<Finished>& finished() const { return finished_; }
  void persist(const StateIo& io);

 private:
  struct alignas(64) Slot {
    World world;
    int stage = 0;
    uint32_t episode = 0;  // its index in the series
    std::optional<Finished> finished;
  };

  void begin(size_t index, bool keepStage);
  void stepOne(size_t index, std::span<const float> actions);
  std::span<float> rowOf(std::vector<float>& observations, size_t index) const;

  Stages stages_;
  uint32_t series_;
  StageChooser chooseStage_;
  std::vector<Slot> slots_;
  bool cutting_ = false;
  StepBatch batch_;
  std::vector<Finished> finished_;
};

}  // namespace pilotage
