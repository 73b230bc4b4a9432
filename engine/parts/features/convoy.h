#pragma once

#include "parts/features/route.h"
#include "world/episode.h"

namespace pilotage {

/// Trucks one behind the other on a route: where they start, their signals, and the roadblocks that they stop for.
class Convoy final : public Feature {
 public:
  /// How an episode starts.
  struct Lineup {
    std::vector<double> noses;   ///< m along the route, by agent; the first leads
    double speed = 0;            ///< m/s
    std::vector<double> blocks;  ///< ahead of the leader, in order
    std::vector<Shape> blockShapes;
  };
  struct State {
    std::shared_ptr<const Lineup> lineup;
    int blocksCleared = 0;
    bool standing = false;  ///< before the next one
    int stepsStood = 0;
  };

  Convoy(Route road, SignalTable& signals);
  /// Null if the stage has none.
  static const Convoy* of(const Stage& stage);
  /// Its own among the states of a world's or an episode's features. There must be one.
  static const State& stateIn(const std::vector<std::any>& states);

  std::any draw(const Stage& stage, const Episode& episode, Random& random) const override;
  bool placesVehicles() const override { return true; }
  Pose startOf(const Stage& stage, const std::any& state, int agent) const override;
  void advance(const WorldState& world, std::any& state) const override;
  void publish(WorldState& world, const std::any& state) const override;
  void collect(const std::any& state, const Box& region, std::vector<Piece>& pieces) const override;
  void sketch(const std::any& state, Sketch& sketch) const override;
  void persist(const StateIo& io, std::any& state) const override;

  Route route;
  // The slots of the signals that views plot.
  int position;
  int limit;
  int gap;

 private:
  void publishRoad(const Stage& stage, const State& state, int agent, std::vector<double>& signals) const;
  void publishGaps(WorldState& world) const;

  int teamLimit_, grade_, grip_, nextLimit_, nextLimitDistance_, obstacleDistance_, leaderObstacleDistance_;
  int place_, gapRate_, rearGap_, rearGapRate_, gapLow_, gapHigh_, stood_, cleared_, atEnd_;
};

}  // namespace pilotage
