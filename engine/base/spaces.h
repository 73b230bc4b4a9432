#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pilotage {

/// How a policy maps a raw value in [low, high] to a network input.
enum class Scaling {
  Linear,    ///< low to -1, high to 1
  Nearness,  ///< low to 1, high to 0
  Log,       ///< logarithmic: a hundredth of high to -1, high to 1
};

/// What becomes of a segment when the world is reflected from left to right.
enum class Mirror { Unknown, Same, Negated, Reversed };

/// A named run of values in one frame of observation, in SI units.
struct Segment {
  std::string name;
  int size = 1;
  std::string unit;
  double low = -1;
  double high = 1;
  Scaling scaling = Scaling::Linear;
  Mirror mirror = Mirror::Unknown;
  /// Of distances to what a sensor meets: what it reads if it meets nothing. A policy takes infinity, NaN and
  /// anything farther as this. 0 for other values.
  double reach = 0;
  bool measured = false;  ///< the scenario gives no span, and a run measures one for its policy

  bool operator==(const Segment&) const = default;
};

int valuesIn(std::span<const Segment> segments);

/// One continuous input of a vehicle, in SI units.
struct Control {
  std::string name;
  std::string unit;
  double low = -1;
  double high = 1;
  Mirror mirror = Mirror::Same;

  bool operator==(const Control&) const = default;
};

/// A discrete action: a value for each control.
struct NamedAction {
  std::string name;
  std::vector<double> controls;

  bool operator==(const NamedAction&) const = default;
};

/// All that a learner knows of a scenario.
struct Spaces {
  int agents = 1;
  int stack = 1;  ///< frames in an observation, oldest first
  std::vector<Segment> segments;
  std::vector<Control> controls;
  std::vector<NamedAction> actions;  ///< empty when the policy sets the controls itself

  bool discrete() const { return !actions.empty(); }
  int frameSize() const;
  int observationSize() const { return stack * frameSize(); }
  /// Floats in one agent's action: an index into `actions`, or the controls.
  int actionSize() const { return discrete() ? 1 : static_cast<int>(controls.size()); }
  /// What one agent's action asks of a control, within its limits. Throws if the action is not one of these spaces.
  double controlOf(std::span<const float> action, int index) const;
  /// The discrete action that does the same in a reflected world, or -1.
  int mirroredAction(int action) const;
};

/// Widens the limits of each control to cover those of its like in `other`.
void widenControls(std::vector<Control>& controls, const std::vector<Control>& other);

/// Says how `offered` differs from what a policy trained on `expected` needs; empty if the policy fits.
std::string describeMismatch(const Spaces& expected, const Spaces& offered);

/// What a policy makes of one agent's observation.
struct Readout {
  enum class Kind { Values, Chances, Controls };

  Kind kind = Kind::Values;
  std::vector<float> scores;    ///< for each action; or each control, within ±1
  std::vector<float> spreads;   ///< of the controls, where the policy has any
  std::optional<double> value;  ///< the discounted return that it expects
};

/// How a step left an agent.
enum class Status : uint8_t {
  Running,
  Terminated,  ///< nothing follows
  Truncated,   ///< cut short: the value of the last observation still counts
  Absent,      ///< finished before this step
};

/// One step of many worlds. Arrays are [world, agent, feature].
struct StepBatch {
  std::vector<float> observations;      ///< to act on next; those of a new episode where one ended
  std::vector<float> lastObservations;  ///< the true last ones, valid only where an episode ended
  std::vector<float> rewards;
  std::vector<Status> status;
  std::vector<uint8_t> ended;      ///< [world]
  std::vector<uint8_t> emergency;  ///< [world]: the task calls this step one
};

}  // namespace pilotage
