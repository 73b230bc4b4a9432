#include "parts/sensors/types.h"
#include "policy/encoders/visits_encoder.h"
#include "world/episode.h"

namespace pilotage {
namespace {

/// It measures nothing: the counts follow from the vehicle's own place. The tiling starts at the terrain's own
/// corner, so they do not depend on where the world lies.
class VisitsSensor : public Sensor {
 public:
  VisitsSensor(bool drawn, double layerHeight, const std::shared_ptr<const VisitsEncoder>& encoder)
      : Sensor(encoder), drawn_(drawn), layerHeight_(layerHeight), encoder_(*encoder) {}

  void sketch(const WorldState& world, int vehicle, Sketch& sketch) const override {
    if (!drawn_) return;
    for (auto& cell : encoder_.visitedCells(world.vehicles[vehicle], world.episode->terrain->frame()))
      sketch.cells.push_back({std::move(cell.corners), cell.layer, cell.visits});
  }

  double layerHeight() const override { return drawn_ ? layerHeight_ : 0; }

 private:
  bool drawn_;
  double layerHeight_;
  const VisitsEncoder& encoder_;
};

VisitsEncoder::Slots provideVisitSignals(SignalTable& signals) {
  return {signals.provide("cell_visits", "", "Earlier steps spent in the current cell: 0 on first entry."),
          signals.provide("cells_visited", "", "How many different cells were entered."),
          signals.provide("columns_visited", "", "The same, taking all layers of a cell as one."),
          signals.provide("lingering", "s", "Time since the vehicle entered the current column of cells."),
          signals.provide("cell_column", "", "A number that differs for each column of cells.")};
}

}  // namespace

std::unique_ptr<Sensor> makeVisitsSensor(Section& section, const SensorContext& context) {
  const auto countsVisits = [](const auto& other) {
    return dynamic_cast<const VisitsSensor*>(other.get()) != nullptr;
  };
  if (std::ranges::any_of(context.earlier, countsVisits))
    section.error({}, "a vehicle can have one visits sensor; remove the other");
  const Tiling tiling{section.choice("cells", {"hexagon", "square"}, "The cells' shape.") == 0,
                      section.number("side", 1.25, {0.01, 1e4}, "m", "Length of a cell's side.")};
  const double layerHeight =
      section.number("layer_height", 0, {0, 1e4}, "m", "Cuts the cells into layers; 0 for one layer.");
  const bool drawn = section.flag("drawn", true, "Whether the view shades the cells.");
  const auto observed = static_cast<VisitsEncoder::Observed>(
      section.choice("observe", {"nothing", "neighbours", "around"},
                     "The counts of its own cell and then of those beside it, counter-clockwise: from x for "
                     "`neighbours`, and from straight ahead for `around`."));
  return std::make_unique<VisitsSensor>(
      drawn, layerHeight,
      std::make_shared<VisitsEncoder>(section.name(), tiling, layerHeight, observed,
                                      provideVisitSignals(context.signals)));
}

}  // namespace pilotage
