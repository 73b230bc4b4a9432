#pragma once

#include <optional>

#include "base/files.h"
#include "config/node.h"

namespace pilotage {

/// The scenario of a run folder, for every reader. What the run began with and the edits in its journal decide it.
/// `scenario.yaml` shows the result, and a change to that file counts once the run has journalled it.
/// All of these throw InputError.
class RunScenario {
 public:
  static constexpr int kRunFormat = 1;

  explicit RunScenario(fs::path folder) : folder_(std::move(folder)) {}

  /// The current scenario of a run folder; or else as `loadDocument`.
  static Node loadAny(const std::string& name);

  /// Whether the folder holds a run.
  bool exists() const;
  fs::path statusFile() const { return folder_ / "status.json"; }
  fs::path bestPolicy() const { return folder_ / "best.safetensors"; }
  /// Absent in a run of 0.2.0 that has not been resumed since. Its `scenario.yaml` is what it began with.
  fs::path startFile() const { return folder_ / "milestones" / "start.yaml"; }
  Node start() const;
  Node current() const;

  /// The content of `scenario.yaml`, if that is not the current scenario.
  std::optional<Node> handEdit() const;
  /// "FILE was changed (PATH was VALUE)", for a message on a hand edit.
  std::string describe(const Node& edited) const;
  void refuseHandEdit() const;
  /// Brings `scenario.yaml` up to date.
  void show() const;

 private:
  fs::path shownFile() const { return folder_ / "scenario.yaml"; }

  fs::path folder_;
};

}  // namespace pilotage
