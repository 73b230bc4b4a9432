#pragma once

#include "policy/encoder.h"

namespace pilotage {

/// Observes the few nearest neighbours in range, nearest first and in the vehicle's own axes, so its size does not
/// depend on how many there are. An empty place reads the full range, and no offset.
class NeighboursEncoder : public Encoder {
 public:
  /// With a `speedSpan`, in m/s, it observes their velocities too.
  NeighboursEncoder(const std::string& name, int count, double range, std::optional<double> speedSpan);

  /// Those that it observes. Valid until this thread's next call.
  std::span<const Neighbour> nearest(const Neighbours& all) const;
  Reading blankReading() const override { return Neighbours(); }
  void encode(const Reading& reading, const EncoderContext& context, ObservationState& state,
              std::span<float> values) const override;

 private:
  size_t count_;
  double range_;
};

}  // namespace pilotage
