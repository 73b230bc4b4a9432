#pragma once

#include "base/files.h"
#include "base/workers.h"
#include "drive/recording.h"
#include "hyperparameters/learner_settings.h"

namespace pilotage {

/// An episode that a teacher drove. It holds only the actions, so a run with other sensors or rewards can play it
/// again and learn from it.
struct Demonstration {
  /// The training series that demonstrations come from, so that no run validates or tests on them.
  static uint32_t seriesOf(uint32_t seed) { return ~seed; }
  static uint64_t seedOf(uint32_t seed, uint32_t index) {
    return episodeSeed(EpisodeUse::Training, seriesOf(seed), index);
  }
  /// Throws InputError if the episode has not ended, was interfered with, or is one that tests or validates.
  static Demonstration of(const Recording& recording);

  std::string stage;
  uint64_t seed = 0;
  std::vector<std::string> choices;         ///< the names of the actions, or of the controls
  std::vector<std::vector<float>> actions;  ///< by step, as `World::step` takes them
  std::string outcome;
  bool success = false;
};

using Demonstrations = std::vector<Demonstration>;

/// What `Demonstration::choices` holds for a stage.
std::vector<std::string> choicesIn(const Stage& stage);

Demonstrations demonstrate(const std::shared_ptr<const Stage>& stage, const SharedDriver& driver, uint32_t seed,
                           int count, Workers& workers);

/// A teacher's file is told from a policy by its name.
inline bool namesDemonstrations(const fs::path& file) {
  return file.extension() == ".json" || file.extension() == ".JSON";
}

/// These throw InputError.
void checkDemonstrationsName(const fs::path& file);
Demonstrations readDemonstrations(const fs::path& file);
void writeDemonstrations(const fs::path& file, const Demonstrations& demonstrations);

}  // namespace pilotage
