#pragma once

#include <algorithm>

#include "base/random.h"
#include "base/spaces.h"

namespace pilotage {

/// Worlds of pure noise, which keep the simulator's rules: vehicles finish one by one and are then absent, stacks
/// move on by a frame, and episodes end or are cut short.
class RandomSteps {
 public:
  RandomSteps(const Spaces& spaces, int worlds, uint64_t seed) : spaces_(spaces), random_(seed, 7) {
    const size_t rows = size_t(worlds) * spaces.agents;
    batch_ = {std::vector<float>(rows * spaces.observationSize()),
              std::vector<float>(rows * spaces.observationSize()),
              std::vector<float>(rows),
              std::vector<Status>(rows),
              std::vector<uint8_t>(worlds),
              std::vector<uint8_t>(worlds)};
    for (size_t row = 0; row < rows; ++row) begin(row);
  }

  const StepBatch& batch() const { return batch_; }
  /// What the last step really led to, also where a new episode has begun.
  const std::vector<float>& next() const { return next_; }

  void advance() {
    const size_t agents = spaces_.agents;
    for (size_t world = 0; world < batch_.ended.size(); ++world) {
      const bool cut = random_.chance(0.2);
      for (size_t row = world * agents; row < (world + 1) * agents; ++row) step(row, batch_.ended[world] != 0, cut);
      batch_.ended[world] =
          std::count(&batch_.status[world * agents], &batch_.status[world * agents] + agents, Status::Running) == 0;
    }
    next_ = batch_.observations;
    for (size_t row = 0; row < batch_.status.size(); ++row) {
      if (batch_.ended[row / agents] == 0) continue;
      std::ranges::copy(stackOf(row), &batch_.lastObservations[row * spaces_.observationSize()]);
      begin(row);
    }
  }

 private:
  std::span<float> stackOf(size_t row) {
    return std::span(batch_.observations).subspan(row * spaces_.observationSize(), spaces_.observationSize());
  }

  void begin(size_t row) {
    const std::span<float> stack = stackOf(row);
    const size_t frame = spaces_.frameSize();
    random_.fillNormal(stack.first(frame));
    for (size_t i = frame; i < stack.size(); ++i) stack[i] = stack[i - frame];
  }

  void step(size_t row, bool newEpisode, bool cut) {
    Status& status = batch_.status[row];
    const bool present = newEpisode || status == Status::Running;
    const std::span<float> stack = stackOf(row);
    std::copy(stack.begin() + spaces_.frameSize(), stack.end(), stack.begin());
    if (present) random_.fillNormal(stack.last(spaces_.frameSize()));
    batch_.rewards[row] = present ? 3 * random_.normal() : 0;
    status = !present               ? Status::Absent
             : random_.chance(0.15) ? Status::Terminated
             : cut                  ? Status::Truncated
                                    : Status::Running;
  }

  Spaces spaces_;
  Random random_;
  StepBatch batch_;
  std::vector<float> next_;
};

}  // namespace pilotage
