#pragma once

#include <string>
#include <vector>

#include "scenario/scenario.h"

namespace pilotage {

/// A scenario's document without what belongs to its own ground, ready for a map's.
struct MapAdaptation {
  /// `scenario` is `document` compiled, and `floor` bounds the map's floor. Throws InputError if its vehicles
  /// cannot roam.
  static MapAdaptation make(const Node& document, const Scenario& scenario, const Box& floor);

  Node document;
  std::vector<std::string> dropped;        ///< paths, in the document or in any of its stages
  std::vector<std::string> keptObstacles;  ///< names
  std::vector<std::string> readingPlace;   ///< paths of the formulas that read `x` or `y`
};

}  // namespace pilotage
