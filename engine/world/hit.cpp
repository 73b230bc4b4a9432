#include "world/hit.h"

#include "world/stage.h"

namespace pilotage {

std::string Hit::name(const Stage& stage) const {
  if (index < 0) return kKindNames[static_cast<size_t>(kind)];
  return kind == Kind::Vehicle ? stage.vehicle(index).name : stage.world.obstacleNames[index];
}

}  // namespace pilotage
