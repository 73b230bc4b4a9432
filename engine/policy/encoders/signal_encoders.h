#pragma once

#include "formulas/formulas.h"
#include "policy/encoder.h"

namespace pilotage {

/// Observes signals as they are, one for each segment.
class SignalsEncoder : public Encoder {
 public:
  SignalsEncoder(std::vector<Segment> segments, std::vector<int> slots)
      : Encoder(std::move(segments), std::move(slots), {}) {}

  void encode(const Reading& /*reading*/, const EncoderContext& /*context*/, ObservationState& state,
              std::span<float> values) const override {
    for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(state.signals[reads()[i]]);
  }
};

/// Evaluates one formula, and either observes the result or makes it a signal.
class FormulaEncoder : public Encoder {
 public:
  FormulaEncoder(const Formulas& formula, Segment segment)
      : Encoder({std::move(segment)}, formula.slots(), {}), formula_(formula) {}
  FormulaEncoder(const Formulas& formula, int slot) : Encoder({}, formula.slots(), {slot}), formula_(formula) {}

  void encode(const Reading& /*reading*/, const EncoderContext& /*context*/, ObservationState& state,
              std::span<float> values) const override {
    const double result = formula_.evaluate(state.signals)[0];
    if (values.empty()) {
      state.signals[writes()[0]] = result;
    } else {
      values[0] = static_cast<float>(result);
    }
  }

 private:
  Formulas formula_;
};

}  // namespace pilotage
