#pragma once

#include "scenario/scenario.h"

namespace pilotage {

/// Reads the `curriculum` section into a scenario's stages and their schedules.
class CurriculumReader {
 public:
  /// `base` is the document's own stage, before any stage's changes.
  CurriculumReader(const Node& document, const Stage& base, Scenario& scenario);

  void read(Section section);
  /// Rewrites each stage's overrides against the resolved base, so that the stage's own defaults are fixed too.
  Node resolve(const Node& resolvedDocument) const;

 private:
  void addStage(Stage stage, const std::string& name, const StageSchedule& schedule);
  void readOneStage(Section& section);
  int findStage(Section& section, std::string_view key, int fallback, std::string_view help) const;
  void checkSchedules(const Section& section, const std::vector<Section>& parts) const;
  void warnOfHiddenOverrides(const Section& testStage) const;

  const Stage& base_;
  Node baseParts_;
  Scenario& scenario_;
  std::vector<Node> overrides_;
  std::vector<Node::Entry> resolvedStages_;
};

/// Adds those of a stage's problems that are not known yet, and names the stage in them unless its name is empty.
void addNewProblems(const Problems& found, const std::string& stage, Problems& problems);

}  // namespace pilotage
