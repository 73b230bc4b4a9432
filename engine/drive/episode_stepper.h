#pragma once

#include <functional>

#include "base/workers.h"
#include "world/world.h"

namespace pilotage {

struct EpisodeChoice {
  std::shared_ptr<const Stage> stage;
  uint64_t seed = 0;
  std::optional<double> nearer;  ///< it starts only this share of the way from the goal; see `drawNearerStarts`
};

/// The episode that a lane plays next. With none, the lane rests on its last state.
using EpisodeSource = std::function<std::optional<EpisodeChoice>(size_t lane)>;

/// The first `count` episodes of a series, for one thread.
EpisodeSource episodeSeries(std::shared_ptr<const Stage> stage, EpisodeUse use, uint32_t series, uint32_t count);

/// Each may be left empty, and is called on the thread that steps the lane.
struct EpisodeObserver {
  using Call = std::function<void(size_t lane, const World& world)>;

  Call began;
  Call decided;  ///< the lane's actions are about to be taken
  Call stepped;  ///< also when that ended the episode, before the next begins
};

/// The one loop over episodes: for training, evaluating, recording, watching and Python. Each lane is a world that
/// plays one episode after another.
class EpisodeStepper {
 public:
  /// The lanes rest until they `begin`.
  EpisodeStepper(size_t lanes, EpisodeSource source, EpisodeObserver observer = {});

  size_t lanes() const { return lanes_.size(); }
  bool running(size_t lane) const { return lanes_[lane].running; }
  bool anyRunning() const { return std::ranges::any_of(lanes_, &Lane::running); }
  World& world(size_t lane) { return lanes_[lane].world; }
  const World& world(size_t lane) const { return lanes_[lane].world; }
  /// For the lane's next step, as `World::step` takes them.
  std::span<float> actions(size_t lane) { return lanes_[lane].actions; }

  /// Starts the source's next episode.
  void begin(size_t lane);
  void beginAll();
  /// Goes on from a state.
  void resume(size_t lane, WorldState state);
  /// Fills every running lane's actions. `readouts`, if given, are the first lane's, by agent.
  void decide(const Driver& driver, std::span<Readout> readouts = {});
  /// Steps the running lanes, while the caller does `meanwhile`.
  void step(Workers& workers, const std::function<void()>& meanwhile = {});
  void step();
  /// Until the source has no more.
  void playAll(const Driver& driver);

  /// Episodes end after this many steps, whatever their rules say.
  void limitSteps(int steps) { stepLimit_ = steps; }
  /// The next step ends every episode, even one in which it fails.
  void cutShort(bool cutting) { cutting_ = cutting; }
  bool cutting() const { return cutting_; }

 private:
  struct alignas(64) Lane {
    World world;
    std::vector<float> actions;
    bool running = false;
  };

  void stepLane(size_t lane);

  EpisodeSource source_;
  EpisodeObserver observer_;
  std::vector<Lane> lanes_;
  int stepLimit_ = std::numeric_limits<int>::max();
  bool cutting_ = false;
};

}  // namespace pilotage
