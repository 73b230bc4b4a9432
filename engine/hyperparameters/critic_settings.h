#pragma once

#include "hyperparameters/learner_settings.h"

namespace pilotage {

/// The shape of a network that values an action in a state.
struct CriticSettings {
  static CriticSettings read(Section& section, bool normalisedByDefault) {
    return {
        section.count("action_layer", 0, {0, 16},
                      "Layers that the critic gives the observation alone before the action joins, so that a long "
                      "observation does not swamp it."),
        section.flag("critic_norm", normalisedByDefault, "Layer normalisation in the critic's hidden layers.")};
  }

  NetworkSpec spec(const LearnerSettings& settings, int inputs, int actions) const {
    std::vector<LayerSpec> layers = settings.layers(1);
    for (size_t i = 0; i + 1 < layers.size(); ++i) layers[i].normalised = normalised;
    // The action needs a hidden layer after it, or the value would be linear in it.
    while (actionLayer + 2 > std::ssize(layers)) layers.insert(layers.end() - 1, LayerSpec(layers.end()[-2]));
    layers[actionLayer].joined = actions;
    return {inputs, layers};
  }

  int actionLayer = 0;
  bool normalised = false;
};

}  // namespace pilotage
