#pragma once

#include <unordered_map>

#include "world/obstacles.h"

namespace pilotage {

/// Reads a world's obstacles for an editor, which compiles after every edit: only those that have changed are read
/// again. A world may have thousands, so their parameters are not listed with the document's declarations.
class ObstacleCache {
 public:
  ObstacleSpec read(Section& obstacle);
  /// Forgets those that have not been read since the last call.
  void dropUnused();

  /// Those of the obstacle that a path lies in; none for any other path.
  static std::vector<Declaration> declarationsAround(const Node& document, std::string_view path);

 private:
  struct Known {
    Node written;
    Node resolved;
    ObstacleSpec spec;
    bool used = true;
  };

  std::unordered_map<std::string, Known> byName_;
};

}  // namespace pilotage
