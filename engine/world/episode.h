#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "world/stage.h"

namespace pilotage {

/// Episodes of different uses never share a seed, so a test episode is never trained or validated on.
enum class EpisodeUse : uint64_t { Test, Validation, Training, Display };

/// The seed of the `index`th episode of a series.
constexpr uint64_t episodeSeed(EpisodeUse use, uint32_t series, uint32_t index) {
  return static_cast<uint64_t>(use) << 62 | (uint64_t{series} & 0x7FFFFFFF) << 31 | (index & 0x7FFFFFFF);
}

struct Goal {
  Vec2 centre;
  double radius = 0;
  double height = 0;
  int room = 0;  ///< among those that it may be in, from 1
};

/// What was drawn for one episode. The stage and the seed decide all of it.
struct Episode {
  /// Throws ScenarioError, naming the part, if something finds no room in that many attempts.
  static std::shared_ptr<const Episode> draw(std::shared_ptr<const Stage> stage, uint64_t seed,
                                             int attempts = kAttempts);
  static constexpr int kAttempts = 500;

  /// Appends what lies in `region` and does not move.
  void collectStill(const Box& region, std::vector<Piece>& pieces) const {
    terrain->collect(region, pieces);
    scattered.collect(region, pieces);
  }

  std::shared_ptr<const Stage> stage;
  uint64_t seed = 0;
  std::shared_ptr<const Terrain> terrain;
  ShapeIndex scattered;
  std::vector<Mover> movers;
  std::vector<Pose> starts;  ///< by agent
  std::vector<double> startHeights;
  std::vector<std::optional<Goal>> goals;
  std::vector<std::any> features;  ///< the state that each of the stage's starts with
};

}  // namespace pilotage
