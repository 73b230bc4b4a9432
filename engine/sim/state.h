#pragma once

#include <memory>
#include <vector>

#include "base/archive.h"
#include "base/random.h"
#include "base/spaces.h"
#include "sim/shape_index.h"

namespace pilotage {

struct Episode;

struct VehicleState {
  Pose pose;
  Vec2 velocity;                ///< m/s, the mean over the last step
  double height = 0;            ///< m, of its centre above the floor
  std::vector<double> signals;  ///< by slot; a dynamics model keeps its own state among them
  std::vector<double> pending;  ///< controls that the action delay still holds back, oldest first
  std::vector<float> frames;    ///< observed frames, oldest first; the sensor delay hides the newest
  std::vector<double> earned;   ///< each reward term's total
  std::vector<int64_t> visits;  ///< cells entered, in order of their keys; see the visits sensor
  double reward = 0;            ///< of the last step
  Status status = Status::Running;
  int outcome = -1;  ///< index into the task's outcomes, once finished
  Shape body;        ///< at `pose`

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
  int outcome = -1;  ///< of the whole team, once the episode has ended
  Random noise{0};
  std::vector<VehicleState> vehicles;
  std::vector<double> moverTravel;  ///< m
  int blocksCleared = 0;            ///< on a route
  bool standing = false;            ///< before the next one
  int stepsStood = 0;
};

}  // namespace pilotage
