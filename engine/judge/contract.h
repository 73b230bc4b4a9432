#pragma once

#include "judge/rehearsal.h"
#include "policy/policy_file.h"
#include "scenario/scenario.h"

namespace pilotage {

/// What a policy relies on: its sensors with their geometry, scaling and spans, its step, its controls and its
/// actions, as the stages that it was trained in had them.
class Contract {
 public:
  Contract(Policies policies, Scenario trainedIn);
  /// `name` is for messages. Throws InputError.
  static Contract of(const PolicyFile& file, const std::string& name);

  const Policies& policies() const { return policies_; }
  const Scenario& scenario() const { return scenario_; }

  /// Throws InputError, naming the cause, if the policy cannot drive in that stage of `offered`. Otherwise returns
  /// a warning for each thing that differs from its training.
  Problems check(const Scenario& offered, const std::shared_ptr<const Stage>& stage) const;
  /// The same for training on: in the test stage, and in each that is trained.
  Problems checkTraining(const Scenario& offered) const;
  /// A warning for each setting in which a kind differs from the training of the frozen policy that drives it.
  static Problems checkFrozenDrivers(const Scenario& offered);

 private:
  void compareSettings(const Node& document, const std::vector<std::string>& kinds, bool discrete,
                       Problems& warnings) const;
  void compareControls(const Node& document, const Stage& stage, Problems& warnings) const;
  void compareInputs(const Node& document, const std::shared_ptr<const Stage>& stage, Problems& warnings) const;
  /// The spans, widened to what the policy and random actions meet in the trained stages.
  InputRanges familiarInputs() const;

  struct TrainedStage {
    std::shared_ptr<const Stage> stage;
    Node document;
  };

  Policies policies_;
  Scenario scenario_;
  std::vector<TrainedStage> trained_;
};

/// The spaces of a run that goes on from a policy that fits them. Its weights mean something only with its own
/// scaling, so that is kept; the limits of its controls widen to the scenario's.
Spaces spacesForTrainingOn(const Policy& policy, Spaces offered);

}  // namespace pilotage
