#pragma once

#include "geometry/tiling.h"
#include "policy/encoder.h"

namespace pilotage {

/// Counts the steps that a vehicle spends in each cell of a tiling, and can observe the counts around it.
class VisitsEncoder : public Encoder {
 public:
  enum class Observed { Nothing, FromEast, FromAhead };
  struct Slots {
    int cellVisits;
    int cellsVisited;
    int columnsVisited;
    int lingering;
    int column;
  };
  struct VisitedCell {
    std::vector<Vec2> corners;
    int layer = 0;
    int visits = 0;
  };

  /// `layerHeight` is in metres; 0 for one layer.
  VisitsEncoder(const std::string& name, Tiling tiling, double layerHeight, Observed observed, Slots slots);

  void encode(const Reading& reading, const EncoderContext& context, ObservationState& state,
              std::span<float> values) const override;
  std::vector<VisitedCell> visitedCells(const ObservationState& state, const Pose& gridOrigin) const;

 private:
  Tiling::Cell ownCell(const ObservationState& state, const Pose& gridOrigin) const;
  void count(ObservationState& state, Tiling::Cell cell, int layer, double seconds) const;
  Tiling::Cell neighbour(double heading, Tiling::Cell cell, size_t index) const;

  Tiling tiling_;
  double layerHeight_;
  bool turns_;
  Slots slots_;
  std::vector<Tiling::Cell> neighbours_;
};

}  // namespace pilotage
