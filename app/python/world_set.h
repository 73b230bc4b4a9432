#pragma once

#include <mutex>

#include "base/workers.h"
#include "drive/episode_stepper.h"
#include "drive/named_readings.h"
#include "scenario/scenario.h"
#include "world/world.h"

namespace pilotage {

/// A stage, with the text that compiles to it again on any computer.
struct PortableStage {
  /// Both throw InputError.
  static PortableStage find(const std::string& scenario, const std::string& stage,
                            const std::vector<std::string>& overrides);
  static PortableStage parse(const std::string& text, const std::string& stage);
  std::string text() const;

  Node resolved;
  std::shared_ptr<const Stage> stage;
};

/// When a world whose episode has ended begins another, as Gymnasium's autoreset modes have it.
enum class Restart { Never, SameStep, NextStep };

/// Worlds of one stage for a caller who seeds them and brings the learner. Results go into arrays that never move.
class WorldSet {
 public:
  /// Throws InputError.
  WorldSet(std::shared_ptr<const Stage> stage, int worlds, int threads);

  /// A seed plays that test episode, as `record --seed` does, and decides all the world's episodes after it.
  void reset(int world, std::optional<uint64_t> seed);
  /// An agent here is a vehicle that learns. `actions` are [world, agent, value]; if one is not allowed, no world
  /// moves.
  void step(std::span<const float> actions, Restart restart);
  /// All that has changed since it was made.
  void persist(const StateIo& io);
  std::string picture(int world);

  const Stage& stage() const { return *stage_; }
  /// Of a vehicle that learns, by its place among those.
  NamedReadings readings(int world, int learner);
  /// The signals, then "reward/TERM" for each reward term.
  const std::vector<std::string>& detailNames() const { return detailNames_; }

  StepBatch batch;
  std::vector<int32_t> outcomes;         ///< [world]: of the episode that ended, or -1
  std::vector<int32_t> vehicleOutcomes;  ///< [world, agent]
  std::vector<double> details;           ///< [detail, world, agent], of the same moment as the observations
  std::vector<double> lastDetails;       ///< the same for the last observations, where a world restarted

 private:
  struct alignas(64) Slot {
    Random episodes;
    std::optional<uint64_t> nextSeed;
    bool measured = false;       // readings are not among what is stored
    std::vector<double> earned;  // [agent, term], before the step
  };

  void check(std::span<const float> actions, Restart restart) const;
  const World& begunWorld(int world) const;
  void beginNext(size_t lane, std::optional<uint64_t> seed);
  std::optional<EpisodeChoice> nextEpisode(size_t lane);
  void noteStart(size_t lane, const World& world);
  void noteStep(size_t lane, const World& world);
  void publish(size_t lane, const World& world, std::vector<float>& observations, std::vector<double>& into);

  std::shared_ptr<const Stage> stage_;
  std::vector<std::string> detailNames_;
  std::vector<int> signalSlots_;
  std::vector<Slot> slots_;
  bool restarting_ = false;
  EpisodeStepper stepper_;
  Workers workers_;
  std::mutex mutex_;
};

}  // namespace pilotage
