#pragma once

#include <vector>

#include "sim/route.h"
#include "sim/signals.h"
#include "sim/state.h"

namespace pilotage {

struct Stage;

/// How a column stands on its route when an episode starts.
struct ColumnStart {
  /// Throws ScenarioError if the obstacles find no room.
  static ColumnStart draw(const Stage& stage, Random& random);

  std::vector<double> noses;   ///< by agent; the first leads
  double speed = 0;            ///< m/s
  std::vector<double> blocks;  ///< ahead of the leader, in order
  std::vector<Shape> blockShapes;
};

/// The signals of vehicles on a route, and the rule by which its obstacles clear.
class Column {
 public:
  explicit Column(SignalTable& signals);

  /// Called after every step, once the vehicles have moved.
  void clearBlocks(WorldState& world) const;
  void publish(WorldState& world) const;

  int position;
  int limit;
  int gap;

 private:
  void publishRoad(const WorldState& world, int agent, std::vector<double>& signals) const;
  void publishGaps(WorldState& world) const;

  int teamLimit_, grade_, grip_, nextLimit_, nextLimitDistance_, obstacleDistance_, leaderObstacleDistance_;
  int place_, gapRate_, rearGap_, rearGapRate_, gapLow_, gapHigh_, stood_, cleared_, atEnd_;
};

}  // namespace pilotage
