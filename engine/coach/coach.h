#pragma once

#include "base/workers.h"
#include "train/run_folder.h"

namespace pilotage {

/// The share of successes from which a run has learned its task.
constexpr double kLearned = 0.9;

/// A reason why a run does not learn, and what to do about it.
struct Advice {
  std::string cause;  ///< its name in the manual, such as "blind"
  std::string message;
  std::string evidence;
  std::vector<std::string> edits;   ///< each "PATH=VALUE", as `--set` takes them; none if no edit is known to help
  std::optional<uint64_t> episode;  ///< the seed of one in which the best policy shows it
};

struct Diagnosis {
  std::string stage;           ///< that was examined
  std::string summary;         ///< of how the best policy does there
  std::vector<Advice> advice;  ///< likeliest cause first; none for a run that has learned its task
};

/// Studies a run's metrics, and plays its best policy and some baselines on validation episodes. It changes
/// nothing. Throws InputError if the folder holds no run, and std::runtime_error once `abandoned` is set.
Diagnosis diagnoseRun(const RunFolder& run, Workers& workers, const std::atomic<bool>* abandoned = nullptr);

}  // namespace pilotage
