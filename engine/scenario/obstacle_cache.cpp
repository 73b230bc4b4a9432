#include "scenario/obstacle_cache.h"

#include "parts/obstacles.h"

namespace pilotage {

ObstacleSpec ObstacleCache::read(Section& obstacle) {
  obstacle.stopListing();
  if (const auto found = byName_.find(obstacle.name());
      found != byName_.end() && found->second.written == obstacle.node()) {
    found->second.used = true;
    obstacle.finishAs(found->second.resolved);
    return found->second.spec;
  }
  const size_t problemsBefore = obstacle.problems().size();
  ObstacleSpec spec = readObstacle(obstacle);
  const Node resolved = obstacle.finish();
  obstacle.finishAs(resolved);
  // A scattered obstacle may later report a problem, on a line that edits above it have moved.
  if (obstacle.problems().size() == problemsBefore && !hasErrors(obstacle.problems()) && spec.fixed())
    byName_[obstacle.name()] = {obstacle.node(), resolved, spec};
  return spec;
}

void ObstacleCache::dropUnused() {
  std::erase_if(byName_, [](const auto& entry) { return !entry.second.used; });
  for (auto& [name, known] : byName_) known.used = false;
}

std::vector<Declaration> ObstacleCache::declarationsAround(const Node& document, std::string_view path) {
  constexpr std::string_view kGroup = "world.obstacles.";
  std::vector<Declaration> declarations;
  if (!path.starts_with(kGroup)) return declarations;
  const std::string own(path.substr(0, path.find('.', kGroup.size())));
  const Node* written = document.findPath(own);
  if (written == nullptr || written->isNone()) return declarations;
  Problems reportedElsewhere;
  Variation variation;
  Section obstacle(*written, reportedElsewhere, &declarations);
  obstacle.vary(&variation);
  readObstacle(obstacle);
  for (Declaration& declared : declarations) declared.path = joinPath(own, declared.path);
  return declarations;
}

}  // namespace pilotage
