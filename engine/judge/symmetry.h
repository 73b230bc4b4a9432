#pragma once

#include "scenario/recipe.h"

namespace pilotage {

/// Errors that name each reward term, end rule, observation, model of motion, control or action of a trained stage
/// that is not the same from left to right. None unless the recipe learns from a replay with `mirror`. Actions that
/// are uneven only outside the test stage give warnings.
///
/// It plays a few hundred random steps of each stage, the same ones every time. Walls, obstacles, goals and flows
/// may be lopsided, since a reflected step is a true step of the reflected world.
Problems asymmetries(const Recipe& recipe);

}  // namespace pilotage
