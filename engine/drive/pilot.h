#pragma once

#include <set>

#include "drive/named_readings.h"
#include "policy/actor.h"

namespace pilotage {

/// A policy with its observation builder, for one vehicle outside the simulator: raw readings in, controls out. It
/// adds none of the scenario's noise and delays, since a robot has its own.
class Pilot {
 public:
  /// For an agent of the stage that learns. Throws InputError if its policy also needs other vehicles' sensors.
  Pilot(const Policies& policies, std::shared_ptr<const Stage> stage, int agent);

  /// In seconds between decisions.
  double period() const { return stage_->task.step; }
  /// The names of the readings that it needs.
  const std::vector<std::string>& inputs() const { return inputs_; }
  /// Says which of those only a simulator knows; empty if a robot could supply them all.
  std::string describeSimulatorOnly() const;
  const std::vector<Control>& controls() const { return kind_.dynamics->controls(); }

  /// Before each episode.
  void reset();
  /// A value for each control. Throws InputError if a reading is missing or has the wrong shape, and is then as it
  /// was.
  std::vector<double> act(const NamedReadings& readings);

 private:
  /// All that changes within an episode.
  struct Memory {
    ObservationState observed;
    std::vector<float> recurrent;
    std::vector<double> controls;
    int steps = 0;
  };

  void chooseSensors();
  void listInputs();
  bool needs(int slot) const { return needed_.contains(slot); }
  void publishSignals(const NamedReadings& readings, Memory& memory) const;
  std::vector<double> controlsOf(std::span<const float> action) const;

  std::shared_ptr<const Stage> stage_;
  const VehicleSpec& kind_;
  const Spaces& spaces_;
  Actor actor_;
  std::set<int> needed_;    // slots that the observation depends on
  std::vector<int> given_;  // those of them that come as readings
  ObservationBuilder builder_;
  std::vector<ReadingNames> sensors_;  // one for each of its inputs
  std::vector<std::string> inputs_;
  Memory memory_;
};

}  // namespace pilotage
