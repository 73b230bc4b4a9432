#include "sim/episode.h"
#include "sim/sensors/sensor.h"
#include "sim/sensors/tiling.h"

namespace pilotage {
namespace {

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

/// Counts the steps that a vehicle spends in each cell of a tiling, and can observe the counts around it.
/// The tiling starts at the terrain's own corner, so the counts do not depend on where the world lies.
class VisitsSensor : public Sensor {
 public:
  VisitsSensor(Section& section, SignalTable& signals)
      : tiling_{section.choice("cells", {"hexagon", "square"}, "The cells' shape.") == 0,
                section.number("side", 1.25, {0.01, 1e4}, "m", "Length of a cell's side.")},
        layerHeight_(
            section.number("layer_height", 0, {0, 1e4}, "m", "Cuts the cells into layers; 0 for one layer.")),
        drawn_(section.flag("drawn", true, "Whether the view shades the cells.")),
        cellVisits_(
            signals.provide("cell_visits", "", "Earlier steps spent in the current cell: 0 on first entry.")),
        cellsVisited_(signals.provide("cells_visited", "", "How many different cells were entered.")),
        columnsVisited_(signals.provide("columns_visited", "", "The same, taking all layers of a cell as one.")),
        lingering_(
            signals.provide("lingering", "s", "Time since the vehicle entered the current column of cells.")),
        column_(signals.provide("cell_column", "", "A number that differs for each column of cells.")) {
    const int observed =
        section.choice("observe", {"nothing", "neighbours", "around"},
                       "The counts of its own cell and then of those beside it, counter-clockwise: "
                       "from x for `neighbours`, and from straight ahead for `around`.");
    turns_ = observed == 2;
    if (observed == 0) return;
    neighbours_ = tiling_.neighbours();
    addSegment({section.name(), 1 + static_cast<int>(neighbours_.size()), "steps", 0, kMostObserved, Scaling::Log,
                Mirror::Unknown});
  }

  void sense(WorldState& world, int vehicle, std::span<float> values) const override {
    VehicleState& self = world.vehicles[vehicle];
    const Pose& frame = world.episode->terrain->frame();
    const Tiling::Cell cell = tiling_.cellAt(frame.toLocal(self.pose.position));
    const int layer = layerHeight_ > 0 ? static_cast<int>(self.height / layerHeight_) : 0;
    count(self, cell, layer, world.episode->stage->task.step);
    for (size_t i = 0; i < values.size(); ++i) {
      const Tiling::Cell other = i == 0 ? cell : neighbour(wrapAngle(self.pose.yaw - frame.yaw), cell, i - 1);
      values[i] =
          static_cast<float>(std::min<int64_t>(visitsOf(self.visits, Record::keyOf(other, layer)), kMostObserved));
    }
  }

  void sketch(const WorldState& world, int vehicle, Sketch& sketch) const override {
    if (!drawn_) return;
    const VehicleState& self = world.vehicles[vehicle];
    const Pose& frame = world.episode->terrain->frame();
    const Tiling::Cell own = tiling_.cellAt(frame.toLocal(self.pose.position));
    for (const int64_t record : self.visits) {
      std::vector<Vec2> corners = tiling_.cornersOf(Record::cellOf(record, own));
      for (Vec2& corner : corners) corner = frame.toWorld(corner);
      sketch.cells.push_back(
          {std::move(corners), Record::layerOf(record), static_cast<int>(record & Record::kMostVisits)});
    }
  }

  double layerHeight() const override { return drawn_ ? layerHeight_ : 0; }

 private:
  static constexpr int kMostObserved = 30;

  void count(VehicleState& self, Tiling::Cell cell, int layer, double seconds) const {
    const auto column = static_cast<double>(Record::keyOf(cell, 0) >> Record::kCountBits);
    const bool stayed = !self.visits.empty() && self.signals[column_] == column;
    self.signals[lingering_] = stayed ? self.signals[lingering_] + seconds : 0;
    self.signals[column_] = column;
    const auto lowest = std::ranges::lower_bound(self.visits, Record::keyOf(cell, 0));
    if (lowest == self.visits.end() || *lowest > Record::keyOf(cell, 127) + Record::kMostVisits)
      ++self.signals[columnsVisited_];
    const int64_t key = Record::keyOf(cell, layer);
    const int64_t earlier = visitsOf(self.visits, key);
    const auto place = std::ranges::lower_bound(self.visits, key);
    (earlier == 0 ? *self.visits.insert(place, key) : *place) = key + std::min(earlier + 1, Record::kMostVisits);
    self.signals[cellVisits_] = static_cast<double>(earlier);
    self.signals[cellsVisited_] = static_cast<double>(self.visits.size());
  }

  Tiling::Cell neighbour(double heading, Tiling::Cell cell, size_t index) const {
    const auto count = static_cast<int64_t>(neighbours_.size());
    const int64_t ahead = turns_ ? std::llround(heading / (2 * kPi) * static_cast<double>(count)) + count : 0;
    const Tiling::Cell step = neighbours_[(ahead + index) % count];
    return {cell[0] + step[0], cell[1] + step[1]};
  }

  Tiling tiling_;
  double layerHeight_;
  bool drawn_;
  int cellVisits_;
  int cellsVisited_;
  int columnsVisited_;
  int lingering_;
  int column_;
  bool turns_ = false;
  std::vector<Tiling::Cell> neighbours_;
};

}  // namespace

std::unique_ptr<Sensor> makeVisitsSensor(Section& section, const SensorContext& context) {
  if (std::ranges::any_of(context.earlier, [](const auto& other) {
        return dynamic_cast<const VisitsSensor*>(other.get()) != nullptr;
      })) {
    section.error({}, "a vehicle can have one visits sensor; remove the other");
  }
  return std::make_unique<VisitsSensor>(section, context.signals);
}

}  // namespace pilotage
