#pragma once

#include <mutex>

#include "base/workers.h"
#include "sim/scenario.h"
#include "sim/world.h"

namespace pilotage {

/// Worlds of one stage for a caller who seeds them and brings the learner. Results go into arrays that never move.
class WorldSet {
 public:
  /// Throws InputError.
  WorldSet(const std::string& scenario, const std::string& stage, const std::vector<std::string>& overrides,
           int worlds, int threads);

  /// A seed plays that test episode, as `record --seed` does, and decides all the world's episodes after it.
  void reset(int world, std::optional<uint64_t> seed);
  /// `actions` are [world, agent, value]; if one is not allowed, no world moves. With `restart`, a world whose
  /// episode ends begins another at once.
  void step(std::span<const float> actions, bool restart);

  const Stage& stage() const { return *stage_; }
  /// The signals, then "reward/TERM" for each reward term.
  const std::vector<std::string>& detailNames() const { return detailNames_; }

  StepBatch batch;
  std::vector<int32_t> outcomes;         ///< [world]: of the episode that ended, or -1
  std::vector<int32_t> vehicleOutcomes;  ///< [world, agent]
  std::vector<double> details;           ///< [detail, world, agent], of the same moment as the observations
  std::vector<double> lastDetails;       ///< the same for the last observations, where a world restarted

 private:
  struct alignas(64) Place {
    World world;
    Random episodes;
    bool begun = false;
    std::vector<double> earned;  // [agent, term], before the step
  };

  void check(std::span<const float> actions) const;
  void begin(size_t index, uint64_t seed);
  void stepOne(size_t index, std::span<const float> actions, bool restart);
  void publish(size_t index, std::vector<float>& observations, std::vector<double>& into);

  std::shared_ptr<const Stage> stage_;
  std::vector<std::string> detailNames_;
  std::vector<int> slots_;
  std::vector<Place> places_;
  Workers workers_;
  std::mutex mutex_;
};

}  // namespace pilotage
