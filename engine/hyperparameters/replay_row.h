#pragma once

#include "base/spaces.h"

namespace pilotage {

/// How a replay lays out one step of one world, in floats: the episode's age, then a record for each agent.
struct ReplayRow {
  explicit ReplayRow(const Spaces& spaces)
      : frameSize(spaces.frameSize()),
        actionSize(spaces.actionSize()),
        recordSize(frameSize + actionSize + 2),
        size(1 + spaces.agents * recordSize) {}

  // Where each field stands in a row.
  static constexpr size_t kAge = 0;
  size_t frame(int agent) const { return 1 + size_t(agent) * recordSize; }
  size_t action(int agent) const { return frame(agent) + frameSize; }
  size_t reward(int agent) const { return action(agent) + actionSize; }
  size_t status(int agent) const { return reward(agent) + 1; }

  int frameSize;
  int actionSize;
  int recordSize;
  int size;
};

}  // namespace pilotage
