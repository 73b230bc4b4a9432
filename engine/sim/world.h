#pragma once

#include <span>
#include <vector>

#include "sim/episode.h"
#include "sim/physics.h"

namespace pilotage {

struct EpisodeResult {
  const Outcome& outcome() const { return stage->task.outcomes[outcomeIndex]; }

  std::shared_ptr<const Stage> stage;
  uint64_t seed = 0;
  int steps = 0;
  int outcomeIndex = 0;
  double episodeReturn = 0;   ///< the mean over the vehicles
  std::vector<double> terms;  ///< each reward term's part of the return
  std::vector<double> vehicleReturns;
  std::vector<double> figures;  ///< of the task's `report`, as means over the vehicles
};

/// The one environment: it plays any stage of any scenario. Call `reset` or `restore` first.
class World {
 public:
  void reset(std::shared_ptr<const Stage> stage, uint64_t seed, int attempts = Episode::kAttempts);
  /// Begins the same episode again, with the first vehicle at another pose.
  void restartAt(const Pose& pose) { begin(std::shared_ptr(state_.episode), pose); }
  void restore(WorldState state) { state_ = std::move(state); }
  /// After something in the state was moved by hand, so that the next step's reward does not pay for the jump.
  void refreshSignals();
  void persist(const StateIo& io) { state_.persist(io); }

  /// `actions` holds `Spaces::actionSize` values for each agent. The episode must not have ended.
  void step(std::span<const float> actions);

  const WorldState& state() const { return state_; }
  const Stage& stage() const { return *state_.episode->stage; }
  bool ended() const { return state_.outcome >= 0; }
  /// Whether `task.emergency` holds for any vehicle that took the last step.
  bool inEmergency() const;
  /// Writes every agent's stacked frames.
  void observe(std::span<float> observations) const;
  /// Valid once the episode has ended.
  EpisodeResult result() const;

 private:
  /// Where a vehicle's centre has been during this step.
  struct Track {
    Vec2 start;
    Vec2 end;
    double nearestToGoal = kInfinity;  ///< m
  };

  void begin(const std::shared_ptr<const Episode>& drawn, const Pose& firstStart);
  void applyActions(std::span<const float> actions);
  void moveVehicles();
  void beginTracks();
  /// Makes `motions_`, and extends each vehicle's track by the part that it made.
  void makeMotions(double seconds);
  std::span<const double> controlsOf(int agent) const;
  void publishSignals();
  void sense(int agent);
  void judge();
  void pay();

  WorldState state_;
  Physics physics_;
  std::vector<double> controls_;  // [agent, team control]; each agent's own come first
  std::vector<Motion> motions_;
  std::vector<Motion> planned_;
  std::vector<Track> tracks_;
};

}  // namespace pilotage
