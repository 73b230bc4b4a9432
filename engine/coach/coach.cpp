#include "coach/coach.h"

#include "coach/causes.h"
#include "config/document.h"

namespace pilotage {
namespace {

using Cause = MaybeAdvice (*)(const RunStudy&);

/// Each group gives at most its first cause. The order is that in which they hide each other: no reward helps a
/// task that cannot be done, and no setting helps a wrong reward.
const std::vector<std::vector<Cause>> kCausesOfFailing{{nothingCountsAsSuccess},
                                                       {timeRunsOut, evenThePlannerFails},
                                                       {endedInItsWarmUp},
                                                       {aStageIsNeverPassed},
                                                       {failingPaysBetter, oneTermDrownsTheOthers},
                                                       {anInputMissesItsSpan},
                                                       {cannotSenseTheGoal},
                                                       {cannotSenseWhatItHits},
                                                       {aSettingIsFarOff, learningCollapsed},
                                                       {aStageIsPassedAtOnce}};

/// What would follow from any of those too.
constexpr std::array<Cause, 2> kSymptoms{nothingPays, learningIsFlatOrUnfinished};

/// What is worth telling of a run whose best policy does its task.
constexpr std::array<Cause, 5> kFlaws{endedInItsWarmUp, aStageIsNeverPassed, learningCollapsed,
                                      anInputMissesItsSpan, aStageIsPassedAtOnce};

std::string summaryOf(const RunStudy& study) {
  const auto ending = [](const WatchedEpisode& episode) { return episode.result.describe(); };
  const Trial usual = study.policy.where(std::not_fn(&WatchedEpisode::succeeded)).commonest(ending);
  std::string text = fmt::format("The best policy succeeds in {} validation episodes",
                                 countOf(study.policy.where(&WatchedEpisode::succeeded), study.policy));
  if (study.recipe.scenario.stages.size() > 1) text += fmt::format(" of stage '{}'", study.stage->name);
  if (usual.size() > 0)
    text += fmt::format(", and {} in '{}'", usual.size() == 1 ? "1 ends" : fmt::format("{} end", usual.size()),
                        ending(usual.episodes[0]));
  return text + ".";
}

std::string pathOf(const std::string& edit) {
  return edit.substr(0, edit.find('='));
}

void completeEdits(const RunStudy& study, Edits& edits) {
  if (edits.empty()) return;
  for (const std::string& more : roomToLearn(study)) {
    if (std::ranges::count(edits, pathOf(more), pathOf) == 0) edits.push_back(more);
  }
  if (hasErrors(Recipe::read(withOverrides(study.recipe.scenario.resolved, edits)).problems)) edits.clear();
}

}  // namespace

Diagnosis diagnoseRun(const RunFolder& run, Workers& workers, const std::atomic<bool>* abandoned) {
  const RunStudy study(run, workers, abandoned);
  Diagnosis diagnosis{study.stage->name, summaryOf(study)};
  const auto consider = [&](Cause cause) {
    MaybeAdvice advice = cause(study);
    if (!advice) return false;
    completeEdits(study, advice->edits);
    diagnosis.advice.push_back(std::move(*advice));
    return true;
  };
  if (study.status.bestSuccessRate >= kLearned || study.policy.successRate() >= kLearned ||
      (!study.countsSuccess() && !study.vehicle().goal)) {
    std::ranges::for_each(kFlaws, consider);
    return diagnosis;
  }
  const auto considerFirstOf = [&](std::span<const Cause> causes) {
    for (const Cause cause : causes) {
      if (consider(cause)) break;
    }
  };
  std::ranges::for_each(kCausesOfFailing, considerFirstOf);
  if (diagnosis.advice.empty()) considerFirstOf(kSymptoms);
  consider(anInputIsConstant);
  return diagnosis;
}

}  // namespace pilotage
