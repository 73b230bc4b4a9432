#include "policy/encoders/visits_encoder.h"

namespace pilotage {
namespace {

constexpr int kMostObservedVisits = 30;

/// A cell, its layer and its count in one integer, so that sorting orders cells and a vehicle's record stays a
/// plain array. Cells a million apart share a record.
struct Record {
  static constexpr int kCountBits = 16;
  static constexpr int64_t kMostVisits = (1 << kCountBits) - 1;
  static constexpr int kAxisMask = (1 << 20) - 1;

  static int64_t keyOf(Tiling::Cell cell, int layer) {
    return ((int64_t{cell[0] & kAxisMask} << 20 | (cell[1] & kAxisMask)) << 7 | (layer & 127)) << kCountBits;
  }
  static int layerOf(int64_t record) { return static_cast<int>(record >> kCountBits & 127); }
  /// The one nearest to `near` of the cells that the record may stand for.
  static Tiling::Cell cellOf(int64_t record, Tiling::Cell near) {
    const auto unfold = [](int64_t bits, int centre) {
      return centre + static_cast<int>((bits - centre + kAxisMask / 2) & kAxisMask) - kAxisMask / 2;
    };
    return {unfold(record >> (kCountBits + 27), near[0]), unfold(record >> (kCountBits + 7), near[1])};
  }
};

int64_t visitsOf(const std::vector<int64_t>& records, int64_t key) {
  const auto found = std::ranges::lower_bound(records, key);
  return found != records.end() && *found - key <= Record::kMostVisits ? *found - key : 0;
}

std::vector<Segment> segmentsOfVisits(const std::string& name, const Tiling& tiling,
                                      VisitsEncoder::Observed observed) {
  if (observed == VisitsEncoder::Observed::Nothing) return {};
  return {{name, 1 + static_cast<int>(tiling.neighbours().size()), "steps", 0, kMostObservedVisits, Scaling::Log,
           Mirror::Unknown}};
}

std::vector<int> signalsForVisits(double layerHeight, VisitsEncoder::Observed observed) {
  std::vector<int> slots{kX, kY};
  if (layerHeight > 0) slots.push_back(kHeight);
  if (observed == VisitsEncoder::Observed::FromAhead) slots.push_back(kHeading);
  return slots;
}

}  // namespace

VisitsEncoder::VisitsEncoder(const std::string& name, Tiling tiling, double layerHeight, Observed observed,
                             Slots slots)
    : Encoder(segmentsOfVisits(name, tiling, observed), signalsForVisits(layerHeight, observed),
              {slots.cellVisits, slots.cellsVisited, slots.columnsVisited, slots.lingering, slots.column}),
      tiling_(tiling),
      layerHeight_(layerHeight),
      turns_(observed == Observed::FromAhead),
      slots_(slots),
      neighbours_(tiling.neighbours()) {}

Tiling::Cell VisitsEncoder::ownCell(const ObservationState& state, const Pose& gridOrigin) const {
  return tiling_.cellAt(gridOrigin.toLocal({state.signals[kX], state.signals[kY]}));
}

void VisitsEncoder::encode(const Reading& /*reading*/, const EncoderContext& context, ObservationState& state,
                           std::span<float> values) const {
  const Tiling::Cell cell = ownCell(state, context.gridOrigin);
  const int layer = layerHeight_ > 0 ? static_cast<int>(state.signals[kHeight] / layerHeight_) : 0;
  const double heading = wrapAngle(state.signals[kHeading] - context.gridOrigin.yaw);
  count(state, cell, layer, context.step);
  for (size_t i = 0; i < values.size(); ++i) {
    const int64_t visits =
        visitsOf(state.visits, Record::keyOf(i == 0 ? cell : neighbour(heading, cell, i - 1), layer));
    values[i] = static_cast<float>(std::min<int64_t>(visits, kMostObservedVisits));
  }
}

std::vector<VisitsEncoder::VisitedCell> VisitsEncoder::visitedCells(const ObservationState& state,
                                                                    const Pose& gridOrigin) const {
  const Tiling::Cell own = ownCell(state, gridOrigin);
  std::vector<VisitedCell> cells;
  for (const int64_t record : state.visits) {
    std::vector<Vec2> corners = tiling_.cornersOf(Record::cellOf(record, own));
    for (Vec2& corner : corners) corner = gridOrigin.toWorld(corner);
    cells.push_back({std::move(corners), Record::layerOf(record), static_cast<int>(record & Record::kMostVisits)});
  }
  return cells;
}

void VisitsEncoder::count(ObservationState& state, Tiling::Cell cell, int layer, double seconds) const {
  const auto column = static_cast<double>(Record::keyOf(cell, 0) >> Record::kCountBits);
  const bool stayed = !state.visits.empty() && state.signals[slots_.column] == column;
  state.signals[slots_.lingering] = stayed ? state.signals[slots_.lingering] + seconds : 0;
  state.signals[slots_.column] = column;
  const auto lowest = std::ranges::lower_bound(state.visits, Record::keyOf(cell, 0));
  if (lowest == state.visits.end() || *lowest > Record::keyOf(cell, 127) + Record::kMostVisits)
    ++state.signals[slots_.columnsVisited];
  const int64_t key = Record::keyOf(cell, layer);
  const int64_t earlier = visitsOf(state.visits, key);
  const auto place = std::ranges::lower_bound(state.visits, key);
  (earlier == 0 ? *state.visits.insert(place, key) : *place) = key + std::min(earlier + 1, Record::kMostVisits);
  state.signals[slots_.cellVisits] = static_cast<double>(earlier);
  state.signals[slots_.cellsVisited] = static_cast<double>(state.visits.size());
}

Tiling::Cell VisitsEncoder::neighbour(double heading, Tiling::Cell cell, size_t index) const {
  const auto count = static_cast<int64_t>(neighbours_.size());
  const int64_t ahead = turns_ ? std::llround(heading / (2 * kPi) * static_cast<double>(count)) + count : 0;
  const Tiling::Cell step = neighbours_[(ahead + index) % count];
  return {cell[0] + step[0], cell[1] + step[1]};
}

}  // namespace pilotage
