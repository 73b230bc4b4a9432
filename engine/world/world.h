#pragma once

#include <span>
#include <vector>

#include "world/episode.h"
#include "world/physics.h"
#include "world/referee.h"

namespace pilotage {

/// The one environment: it plays any stage of any scenario. Call `reset` or `restore` first.
class World {
 public:
  void reset(std::shared_ptr<const Stage> stage, uint64_t seed, int attempts = Episode::kAttempts);
  /// Begins the same episode again, with the first vehicles at other poses.
  void restartAt(std::span<const Pose> poses);
  void restore(WorldState state) { state_ = std::move(state); }
  /// After something in the state was moved by hand, so that the next step's reward does not pay for the jump.
  void refreshSignals();
  void persist(const StateIo& io) { state_.persist(io); }

  /// `actions` are those of the groups that learn, as [group, member, value]; the other groups have drivers of
  /// their own. The episode must not have ended.
  void step(std::span<const float> actions);

  const WorldState& state() const { return state_; }
  const Stage& stage() const { return *state_.episode->stage; }
  bool ended() const { return state_.outcome >= 0; }
  /// Whether `task.emergency` holds for any vehicle that took the last step.
  bool inEmergency() const;
  /// Writes the stacked frames of a group's members.
  void observe(int group, std::span<float> observations) const;
  /// The same for all groups that learn, one after the other.
  void observe(std::span<float> observations) const;
  /// What a vehicle's sensors measured last. Not a part of the state: `restore` does not bring it back.
  std::span<const Reading> readings(int agent) const { return readings_[agent]; }
  DriverMemory& memoryOf(int agent) { return state_.vehicles[agent].memory; }
  /// Valid once the episode has ended.
  EpisodeResult result() const { return resultOf(state_); }

 private:
  /// Where a vehicle's centre has been during this step.
  struct Track {
    Vec2 start;
    Vec2 end;
    double nearestToGoal = kInfinity;  ///< m
  };

  void begin(const std::shared_ptr<const Episode>& drawn, std::span<const Pose> starts);
  /// Completes `actions_` with the groups that do not learn.
  void consultDrivers();
  void applyAction(int agent, const Spaces& spaces, std::span<const float> action);
  void moveVehicles();
  void beginTracks();
  /// Makes `motions_`, and extends each vehicle's track by the part that it made.
  void makeMotions(double seconds);

  void publishSignals();
  void sense(int agent);

  WorldState state_;
  Physics physics_;
  std::vector<float> actions_;                  // of all groups
  std::vector<std::vector<double>> controls_;   // by agent
  std::vector<std::vector<Reading>> readings_;  // by agent and sensor
  std::vector<Motion> motions_;
  std::vector<Motion> planned_;
  std::vector<Track> tracks_;
};

}  // namespace pilotage
