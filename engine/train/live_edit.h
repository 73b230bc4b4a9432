#pragma once

#include "train/trainer.h"

namespace pilotage {

/// Tries a resolved scenario before a run goes on with it, by playing a few episodes of each stage that it uses.
/// Returns what then differs for the policy. Throws, with the cause, if the run could not go on.
Problems tryEdit(Trainer& trainer, const std::string& scenario);

/// An edit has no file of its own, so the path in it is all that a problem can point to.
std::string causeOf(const std::runtime_error& error);

}  // namespace pilotage
