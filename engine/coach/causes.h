#pragma once

#include "coach/run_study.h"

namespace pilotage {

// Each looks for one cause, and gives nothing if the evidence is not there.

using MaybeAdvice = std::optional<Advice>;

// The task cannot be done: task_causes.cpp
MaybeAdvice nothingCountsAsSuccess(const RunStudy& study);
MaybeAdvice timeRunsOut(const RunStudy& study);
MaybeAdvice evenThePlannerFails(const RunStudy& study);

// The policy cannot tell what to do: sensing_causes.cpp
MaybeAdvice cannotSenseTheGoal(const RunStudy& study);
MaybeAdvice cannotSenseWhatItHits(const RunStudy& study);
MaybeAdvice anInputMissesItsSpan(const RunStudy& study);
MaybeAdvice anInputIsConstant(const RunStudy& study);

// The reward asks for something else: reward_causes.cpp
MaybeAdvice failingPaysBetter(const RunStudy& study);
MaybeAdvice oneTermDrownsTheOthers(const RunStudy& study);
MaybeAdvice nothingPays(const RunStudy& study);

// Training itself: training_causes.cpp
MaybeAdvice endedInItsWarmUp(const RunStudy& study);
MaybeAdvice aSettingIsFarOff(const RunStudy& study);
MaybeAdvice aStageIsNeverPassed(const RunStudy& study);
MaybeAdvice aStageIsPassedAtOnce(const RunStudy& study);
MaybeAdvice learningCollapsed(const RunStudy& study);
MaybeAdvice learningIsFlatOrUnfinished(const RunStudy& study);

/// Edits that let a run with few steps go on until it stops by itself; none if it has enough.
Edits roomToLearn(const RunStudy& study);

}  // namespace pilotage
