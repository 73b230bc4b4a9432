#pragma once

#include <QTemporaryDir>

#include "config/document.h"
#include "policy/policy_file.h"
#include "train/run.h"

namespace pilotage {

/// Settings that make any scenario train in a moment, with learning, validation and a replay that wraps round.
inline std::vector<std::string> tiny(std::vector<std::string> more = {}) {
  more.insert(more.begin(),
              "training={steps: 4000, worlds: 16, hidden: [16, 16], batch: 32, log_every: 500, validation: {every: "
              "1500, episodes: 3},"
              " replay: {size: 1500, warmup_steps: 300, steps_per_update: 32}}");
  return more;
}

/// A robot with a clear way to its goal, which it learns in a second.
inline const std::string kErrand = R"(
world: {size: [12, 8]}
vehicles:
  robot:
    body: {type: circle, radius: 0.2}
    dynamics: {type: differential, max_speed: 1}
    start: {x: 1..2, y: 3..5}
    goal: {x: 9..10, y: 3..5, radius: 0.5}
    sensors:
      lidar: {type: range, beams: 5, range: 4}
      bearing: {type: formula, value: heading_error, span: -3..3}
      distance: {type: formula, value: goal_distance, span: 0..10}
task:
  max_steps: 200
  rewards: {progress: prev_goal_distance - goal_distance, goal: success}
  ends: {hit: {when: contact}, goal: {when: arrived, result: success}}
training: {steps: 30000, hidden: [32, 32]}
)";

inline Recipe errand(const std::vector<std::string>& overrides = {}) {
  return Recipe::compile(withOverrides(parseDocument({"errand.yaml", kErrand}), overrides));
}

/// The same with no `training` section.
inline Node openErrand(const std::vector<std::string>& overrides = {}) {
  return withOverrides(parseDocument({"errand.yaml", kErrand}).without("training"), overrides);
}

inline void trainTo(Run& run, int64_t steps) {
  while (!run.finished() && run.status().steps < steps) run.advance();
}

inline std::vector<float> weightsIn(const RunFolder& folder) {
  return PolicyFile::read(folder.lastPolicy()).policies[0]->parameters;
}

/// Run folders that are deleted with it.
class ScratchRuns {
 public:
  RunFolder next() { return RunFolder(fs::path(root_.path().toStdString()) / ("run " + std::to_string(++count_))); }

  RunFolder trained(Recipe recipe, const Policies& from = {}) {
    RunFolder folder = next();
    trainTo(*Run::start(std::move(recipe), folder, {1, from}), INT64_MAX);
    return folder;
  }

  RunFolder trained(const std::string& scenario, const std::vector<std::string>& overrides, int threads = 1) {
    RunFolder folder = next();
    trainTo(*Run::start(Recipe::load(scenario, overrides), folder, {threads}), INT64_MAX);
    return folder;
  }

  /// Stopped once, and killed once some steps after a checkpoint.
  RunFolder interrupted(const std::string& scenario, const std::vector<std::string>& overrides) {
    RunFolder folder = next();
    for (const int64_t stop : {700, 2300}) {
      const auto run =
          folder.holdsRun() ? Run::resume(folder, {}) : Run::start(Recipe::load(scenario, overrides), folder, {2});
      trainTo(*run, stop);
      run->checkpoint();
      if (stop > 700) trainTo(*run, stop + 900);
    }
    trainTo(*Run::resume(folder, {}), INT64_MAX);
    return folder;
  }

 private:
  QTemporaryDir root_;
  int count_ = 0;
};

}  // namespace pilotage
