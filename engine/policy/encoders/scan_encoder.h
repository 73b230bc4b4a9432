#pragma once

#include "geometry/beam_fan.h"
#include "policy/encoder.h"

namespace pilotage {

/// Observes a fan of beams one by one, or as the means of groups and perhaps their minima. A scan with other beams
/// is first resampled: each beam of the fan takes the one nearest to it in angle.
class ScanEncoder : public Encoder {
 public:
  struct Settings {
    std::string name;
    BeamFan fan;
    int group = 1;
    Scaling scaling = Scaling::Nearness;
    bool minima = false;
    bool turns = true;  ///< with the vehicle; otherwise the fan stays lined up with x
    double offset = 0;  ///< m ahead of the vehicle's centre
  };

  /// `shortestSlot` is the signal that gets the shortest beam.
  ScanEncoder(Settings settings, int shortestSlot);

  const Settings& settings() const { return settings_; }
  Reading blankReading() const override { return Scan(); }
  /// Throws InputError if the scan leaves out a part of the fan.
  void encode(const Reading& reading, const EncoderContext& context, ObservationState& state,
              std::span<float> values) const override;

 private:
  std::span<const float> resampled(const Scan& scan, double heading) const;

  Settings settings_;
};

/// The least of some ranges, and at most `reach`.
float shortestOf(std::span<const float> ranges, float reach);

}  // namespace pilotage
