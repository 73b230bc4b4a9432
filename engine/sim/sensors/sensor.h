#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/dynamics/dynamics.h"

namespace pilotage {

/// What sensors perceive, as plain shapes for a view to draw.
struct Sketch {
  struct Fan {
    Vec2 origin;
    double reach = 0;
    bool fullCircle = false;
    std::vector<Vec2> ends;
  };

  struct Cell {
    std::vector<Vec2> corners;
    int layer = 0;
    int visits = 0;
  };

  std::vector<Fan> fans;
  std::vector<Cell> cells;
  std::vector<std::pair<Vec2, Vec2>> sightLines;
};

class Sensor;

/// What a sensor may consult while it is being read from a scenario.
struct SensorContext {
  SignalTable& signals;
  const Dynamics& dynamics;
  const std::vector<std::shared_ptr<const Sensor>>& earlier;  ///< of the same vehicle
};

/// Fills its segments of a vehicle's frame, and may publish signals. A sensor is immutable and shared.
class Sensor {
 public:
  virtual ~Sensor() = default;

  /// Reads one entry of `sensors`. Null if its type is unknown.
  static std::unique_ptr<Sensor> read(Section& section, const SensorContext& context);

  const std::vector<Segment>& segments() const { return segments_; }

  /// Called once a step, and once at the start. Changes only that vehicle, and the world's noise generator.
  virtual void sense(WorldState& world, int vehicle, std::span<float> values) const = 0;
  virtual void sketch(const WorldState& /*world*/, int /*vehicle*/, Sketch& /*sketch*/) const {}

  /// The formula of a signal that the scenario defines through this sensor, if it does.
  virtual std::string definedSignal() const { return {}; }
  /// In metres, if the cells of its sketch lie in layers; otherwise 0.
  virtual double layerHeight() const { return 0; }

 protected:
  void addSegment(Segment segment) { segments_.push_back(std::move(segment)); }

 private:
  std::vector<Segment> segments_;
};

}  // namespace pilotage
