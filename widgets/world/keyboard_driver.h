#pragma once

#include <QKeyEvent>
#include <set>

#include "drive/baseline.h"

namespace pilotage {

/// Drives the first vehicle that learns, or a whole convoy, by the keys that are held. Left and right set its last
/// sideways control, and Q and E its first. Up and down set its first other control, and Page Up and Page Down its
/// second.
class KeyboardDriver : public Baseline {
 public:
  /// Notes a press or a release. Returns whether it is one of its keys.
  bool take(const QKeyEvent& event);
  bool idle() const { return held_.empty(); }
  void releaseAll() { held_.clear(); }
  /// Writes the actions of the vehicles that it drives, and leaves the others'.
  void overrule(World& world, std::span<float> actions) const;

 private:
  void control(World& world, int agent, std::span<double> controls) const override;

  std::set<int> held_;
};

}  // namespace pilotage
