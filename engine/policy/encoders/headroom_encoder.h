#pragma once

#include "policy/encoder.h"

namespace pilotage {

/// Observes the room below and above, up to a range.
class HeadroomEncoder : public Encoder {
 public:
  HeadroomEncoder(const std::string& name, double range)
      : Encoder({{name, 2, "m", 0, range, Scaling::Linear, Mirror::Same, range}}, {}, {}) {}

  Reading blankReading() const override { return Headroom(); }

  void encode(const Reading& reading, const EncoderContext& /*context*/, ObservationState& /*state*/,
              std::span<float> values) const override {
    const auto [below, above] = std::get<Headroom>(reading);
    const auto reach = static_cast<float>(segments()[0].reach);
    values[0] = withinReach(static_cast<float>(below), reach);
    values[1] = withinReach(static_cast<float>(above), reach);
  }
};

}  // namespace pilotage
