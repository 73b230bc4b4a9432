#pragma once

#include "sim/episode.h"
#include "sim/state.h"
#include "widgets/world/camera.h"

namespace pilotage {

/// Whether the vehicles would be specks in a view of the whole world.
inline bool needsFollowing(const Stage& stage) {
  constexpr double kMostBodiesAcross = 400;
  return stage.column ||
         stage.world.terrains[0]->bounds().size().length() > kMostBodiesAcross * 2 * stage.vehicle(0).reach;
}

/// Centred on the first vehicle, or on the middle of a column.
inline Camera followingCamera(const WorldState& state, const QRectF& viewport) {
  const Stage& stage = *state.episode->stage;
  const double bodiesAcross = stage.column ? 10 + 4 * stage.spaces.agents : 36;
  const Vec2 last = (stage.column ? state.vehicles.back() : state.vehicles[0]).pose.position;
  return {viewport, (state.vehicles[0].pose.position + last) * 0.5,
          viewport.width() / (bodiesAcross * 2 * stage.vehicle(0).reach)};
}

}  // namespace pilotage
