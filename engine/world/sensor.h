#pragma once

#include <memory>

#include "world/sketch.h"
#include "world/state.h"

namespace pilotage {

/// Measures the world for a vehicle. Its encoder makes an observation of what it measured. A sensor is immutable
/// and shared. This base measures nothing, for encoders that go by signals alone.
class Sensor {
 public:
  explicit Sensor(std::shared_ptr<const Encoder> encoder) : encoder_(std::move(encoder)) {}
  virtual ~Sensor() = default;

  const std::shared_ptr<const Encoder>& encoder() const { return encoder_; }

  /// Called once a step, and once at the start. `reading` may hold an earlier one, whose memory it can use again.
  virtual void measure(const WorldState& /*world*/, int /*vehicle*/, Random& /*noise*/,
                       Reading& /*reading*/) const {}
  virtual void sketch(const WorldState& /*world*/, int /*vehicle*/, Sketch& /*sketch*/) const {}
  /// In metres, if the cells of its sketch lie in layers; otherwise 0.
  virtual double layerHeight() const { return 0; }

 private:
  std::shared_ptr<const Encoder> encoder_;
};

}  // namespace pilotage
