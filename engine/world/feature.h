#pragma once

#include <any>
#include <optional>

#include "world/sketch.h"
#include "world/state.h"

namespace pilotage {

struct Stage;

/// A part of the world with a state, signals and a sketch of its own. A feature is immutable and shared. Its state
/// is any value that can be copied, which the world keeps for it and hands back in each call.
class Feature {
 public:
  virtual ~Feature() = default;

  /// Its state when an episode starts. The terrain and the scattered obstacles are drawn by then, and the vehicles
  /// are not. Throws ScenarioError if something finds no room.
  virtual std::any draw(const Stage& stage, const Episode& episode, Random& random) const = 0;
  /// Whether the vehicles start where `startOf` says, and cannot be put elsewhere.
  virtual bool placesVehicles() const { return false; }
  virtual Pose startOf(const Stage& /*stage*/, const std::any& /*state*/, int /*agent*/) const { return {}; }

  /// Called in every step, once the vehicles have moved.
  virtual void advance(const WorldState& /*world*/, std::any& /*state*/) const {}
  /// Writes its signals for every vehicle.
  virtual void publish(WorldState& /*world*/, const std::any& /*state*/) const {}
  /// Appends its bodies in `region`, which sensors see and vehicles hit. They may point into `state`.
  virtual void collect(const std::any& /*state*/, const Box& /*region*/, std::vector<Piece>& /*pieces*/) const {}
  virtual void sketch(const std::any& /*state*/, Sketch& /*sketch*/) const {}
  /// All of the state that `draw` does not give again.
  virtual void persist(const StateIo& io, std::any& state) const = 0;
};

}  // namespace pilotage
