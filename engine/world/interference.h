#pragma once

#include <optional>

#include "world/episode.h"
#include "world/state.h"

namespace pilotage {

/// Something in a running episode that the user can drag.
struct DragHandle {
  enum class Kind { Vehicle, Goal, Mover, Scattered, Fixed };

  /// What lies within `reach` of a point, with vehicles before goals and goals before obstacles.
  static std::optional<DragHandle> at(const WorldState& state, Vec2 point, double reach);

  /// The episode is shared and immutable, so the state gets a changed copy of it.
  void move(WorldState& state, Vec2 shift) const;

  Kind kind = Kind::Vehicle;
  size_t index = 0;
};

void dropObstacle(WorldState& state, Shape obstacle);

struct Handicap {
  double noise = 0;  ///< as `sensor_noise`
  int sensorDelay = 0;
  int actionDelay = 0;
};

/// Adds to what each vehicle has in `original`, from this step on.
void setHandicap(WorldState& state, const Stage& original, const Handicap& handicap);

}  // namespace pilotage
