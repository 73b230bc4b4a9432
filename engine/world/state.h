#pragma once

#include <memory>
#include <vector>

#include <any>
#include "base/archive.h"
#include "base/random.h"
#include "base/spaces.h"
#include "geometry/polyline.h"
#include "geometry/shape_index.h"
#include "policy/encoder.h"
#include "world/hit.h"

namespace pilotage {

struct Episode;

/// What a driver remembers of one vehicle during an episode.
struct DriverMemory {
  /// A path that is being followed.
  struct Following {
    std::shared_ptr<const Polyline> path;
    double progress = 0;  ///< m along it
    double lastGain = 0;  ///< the progress when it last gained a vehicle's length
    int stepsSinceGain = 0;
    bool bold = false;  ///< since it stalled on the way to a goal
  };

  void persist(const StateIo& io);

  std::vector<float> recurrent;
  Following following;
};

struct VehicleState : ObservationState {
  Pose pose;
  Vec2 velocity;      ///< m/s, the mean over the last step
  double height = 0;  ///< m, of its centre above the floor

  std::vector<double> pending;  ///< controls that the action delay still holds back, oldest first

  std::vector<double> earned;  ///< each reward term's total

  double reward = 0;  ///< of the last step
  Status status = Status::Running;
  int outcome = -1;  ///< index into the task's outcomes, once finished
  Shape body;        ///< at `pose`
  Hit hit;           ///< in its last step
  DriverMemory memory;

  bool running() const { return status == Status::Running; }
};

/// Everything that decides a world's future. A copy restores it exactly.
struct WorldState {
  /// Appends what lies in `region` that the vehicle `self` could see or hit.
  void collect(const Box& region, int self, std::vector<Piece>& pieces) const;
  /// The part of that which does not move.
  void collectStill(const Box& region, std::vector<Piece>& pieces) const;
  /// The part that is neither a vehicle nor the world's own walls.
  void collectObstacles(const Box& region, std::vector<Piece>& pieces) const;
  /// All but `episode`, which its seed gives again. The vectors must have their sizes before loading.
  void persist(const StateIo& io);

  std::shared_ptr<const Episode> episode;
  int steps = 0;
  int outcome = -1;  ///< of the learning team, once the episode has ended
  Random noise{0};
  std::vector<VehicleState> vehicles;
  std::vector<double> moverTravel;  ///< m
  std::vector<std::any> features;   ///< the state of each of the stage's
};

}  // namespace pilotage
