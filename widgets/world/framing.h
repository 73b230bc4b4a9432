#pragma once

#include "parts/features/convoy.h"
#include "widgets/world/camera.h"
#include "world/episode.h"
#include "world/state.h"

namespace pilotage {

/// Whether the vehicles would be specks in a view of the whole world.
inline bool needsFollowing(const Stage& stage) {
  constexpr double kMostBodiesAcross = 400;
  return Convoy::of(stage) != nullptr ||
         stage.world.terrains[0]->bounds().size().length() > kMostBodiesAcross * 2 * stage.vehicle(0).reach;
}

/// Centred on the first vehicle, or on the middle of a convoy.
inline Camera followingCamera(const WorldState& state, const QRectF& viewport) {
  const Stage& stage = *state.episode->stage;
  const bool isConvoy = Convoy::of(stage) != nullptr;
  const double bodiesAcross = isConvoy ? 10 + 4 * stage.agents() : 36;
  const Vec2 last = (isConvoy ? state.vehicles.back() : state.vehicles[0]).pose.position;
  return {viewport, (state.vehicles[0].pose.position + last) * 0.5,
          viewport.width() / (bodiesAcross * 2 * stage.vehicle(0).reach)};
}

}  // namespace pilotage
