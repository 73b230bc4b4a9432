#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "base/archive.h"
#include "config/section.h"
#include "geometry/geometry.h"

namespace pilotage {

/// The signals that every vehicle has, at the same slots in every table.
enum CommonSignal : int {
  kX,
  kY,
  kHeading,
  kSpeed,
  kYawRate,
  kTime,
  kTravelled,
  kContact,
  kClearance,
  kTimeout,
  kSuccess,
  kFailure,
  kHeight,
  kFlowX,
  kFlowY,
  kNearestTeammate,
  kAllArrived,
  kGoalDistance,
  kHeadingError,
  kGoalRoom,
  kArrived,
};

/// Sets `goal_distance` and `heading_error` from the pose among the signals.
inline void publishGoal(Vec2 goal, std::vector<double>& signals) {
  const Vec2 way = goal - Vec2{signals[kX], signals[kY]};
  signals[kGoalDistance] = way.length();
  signals[kHeadingError] = wrapAngle(way.angle() - signals[kHeading]);
}

/// The names that formulas may use. Each has a slot in every vehicle's array of values.
class SignalTable {
 public:
  struct Signal {
    std::string name;
    std::string unit;
    std::string help;
    bool provided = false;
    bool wanted = false;
    bool own = false;  ///< named by the scenario
  };

  SignalTable();

  /// Called by the part that writes the signal. Several kinds of vehicle may provide the same one.
  int provide(const std::string& name, std::string_view unit, std::string_view help);
  void provideGoalSignals();
  /// For a signal that the scenario names: reports a name that formulas could not use, or that a part has taken.
  void checkOwnName(const Section& section) const;
  int provideOwn(const std::string& name, std::string_view unit) { return provide(name, unit, kOwnHelp); }
  static constexpr std::string_view kOwnHelp = "Defined by the scenario.";
  /// Called for each name in a formula, perhaps before its provider. `prev_NAME` is last step's NAME.
  int want(const std::string& name, const Location& place);
  /// Reports each name that was wanted and never provided.
  void check(Problems& problems) const;

  /// Costly signals are computed only if this holds.
  bool wanted(int slot) const { return signals_[slot].wanted; }
  /// Whether the slot holds this step's value of a signal.
  bool computed(int slot) const {
    const bool ofTeam = slot == kNearestTeammate || slot == kAllArrived;
    return signals_[slot].provided && (wanted(slot) || (!ofTeam && slot != kClearance));
  }
  const std::vector<Signal>& all() const { return signals_; }
  /// For the slot of `prev_NAME`, that of NAME; any other slot as it is.
  int presentOf(int slot) const {
    const auto found = std::ranges::find(remembered_, slot, &std::pair<int, int>::second);
    return found != remembered_.end() ? found->first : slot;
  }
  /// Copies each value that a formula wants remembered into its `prev_` slot.
  void remember(std::vector<double>& values) const {
    for (const auto& [from, to] : remembered_) values[to] = values[from];
  }
  /// Stores values under their names, so that a checkpoint does not depend on the order of the slots.
  void persist(const StateIo& io, std::vector<double>& values) const;

 private:
  int slot(const std::string& name);

  std::vector<Signal> signals_;
  std::unordered_map<std::string, int> slots_;
  std::vector<std::pair<int, int>> remembered_;
  std::vector<std::pair<int, Location>> uses_;
};

}  // namespace pilotage
