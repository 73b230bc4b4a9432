#pragma once

#include "policy/encoder.h"

namespace pilotage {

/// Observes the goal's distance and bearing while it is seen, and otherwise zeros.
class TargetEncoder : public Encoder {
 public:
  TargetEncoder(const std::string& name, double range, int seenSlot)
      : Encoder({{name + ".seen", 1, "", -1, 1, Scaling::Linear, Mirror::Same},
                 {name + ".distance", 1, "m", -range, range, Scaling::Linear, Mirror::Same},
                 {name + ".bearing", 1, "rad", -kPi / 2, kPi / 2, Scaling::Linear, Mirror::Negated}},
                {kGoalDistance, kHeadingError}, {seenSlot}) {}

  Reading blankReading() const override { return Detection(); }

  void encode(const Reading& reading, const EncoderContext& /*context*/, ObservationState& state,
              std::span<float> values) const override {
    const double seen = state.signals[writes()[0]] = std::get<Detection>(reading).seen ? 1 : 0;
    values[0] = static_cast<float>(seen);
    values[1] = static_cast<float>(seen * state.signals[kGoalDistance]);
    values[2] = static_cast<float>(seen * state.signals[kHeadingError]);
  }
};

}  // namespace pilotage
