#pragma once

#include <memory>
#include <span>
#include <vector>

#include "geometry/sweep.h"
#include "world/dynamics.h"

namespace pilotage {

/// Moves a world's bodies and stops each at its first contact, at any speed. It keeps nothing from one
/// call to the next, so a `WorldState` alone decides the future.
class Physics {
 public:
  /// Makes one motion for each vehicle while `seconds` pass for the moving obstacles. A vehicle that touches
  /// something gets its `contact` signal set and loses the rest of its motion; so does an obstacle that it touches.
  void move(WorldState& world, std::span<Motion> motions, double seconds);

  /// From a vehicle's body to the nearest thing, or `reach` if nothing is nearer.
  double clearance(const WorldState& world, int vehicle, double reach);

 private:
  struct Impact {
    double share = kInfinity;
    int vehicle = -1;
    int otherVehicle = -1;
    int mover = -1;
    Piece still;  ///< if it is neither of those
  };

  void propose(const WorldState& world, std::span<const Motion> motions, double share);
  BodySweep sweepOf(const WorldState& world, int vehicle) const;
  Impact firstImpact(const WorldState& world, std::span<const Motion> motions, double share);
  double firstTouchOfMover(const WorldState& world, const BodySweep& sweep, int mover, double share) const;
  void commit(WorldState& world, double share, double part) const;
  double stopAt(const Impact& impact, WorldState& world, std::span<Motion> motions, double share);

  static void noteHit(const Impact& impact, WorldState& world);

  std::vector<Pose> from_;
  std::vector<Pose> to_;
  std::vector<double> moverFrom_;
  std::vector<double> moverRun_;  // m in the whole move
  std::vector<Piece> pieces_;
};

}  // namespace pilotage
