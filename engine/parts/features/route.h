#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/section.h"
#include "geometry/polyline.h"
#include "geometry/shape.h"

namespace pilotage {

/// What the road is like at one place.
struct RoadConditions {
  double grade = 0;       ///< rise over run
  double speedLimit = 0;  ///< m/s
  double grip = 0;        ///< friction coefficient
};

/// A road that a convoy of vehicles follows. Places on it are metres from its start.
struct Route {
  /// Conditions hold from here to the next stretch.
  struct Stretch {
    double from = 0;
    RoadConditions conditions;
  };

  /// Obstacles across the road, which clear once the whole convoy has stood before them.
  struct Blocks {
    Location place;
    std::vector<double> fixed;
    Range count;
    double spacing = 0;
    double standSeconds = 0;
    double standWithin = 0;
  };

  struct Start {
    Range at;
    Range gap;
    Range pace;
    double nearEvents = 0;
    Range lead;
  };

  /// Nothing if the section has errors.
  static std::optional<Route> read(Section& section);

  const RoadConditions& conditionsAt(double place) const { return stretches[stretchAt(place)].conditions; }
  size_t stretchAt(double place) const;
  double lowestLimit(double from, double to) const;
  /// Of a vehicle whose nose and tail are both on the line.
  Pose poseOf(double nose, double length) const;
  Shape blockShape(double place) const;

  Polyline line;
  double width = 0;
  double sight = 0;
  Range gapBand;
  std::vector<Stretch> stretches;  ///< the first reaches back without end
  std::vector<std::pair<double, double>> zones;
  Blocks blocks;
  Start start;
};

}  // namespace pilotage
