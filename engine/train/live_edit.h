#pragma once

#include "train/trainer.h"

namespace pilotage {

/// Tries a resolved scenario before a run goes on with it, by playing a few episodes of each stage that it uses.
/// Returns what then differs for the policy. Throws, with the cause, if the run could not go on.
Problems tryEdit(Trainer& trainer, const std::string& scenario);

}  // namespace pilotage
