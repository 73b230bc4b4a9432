#pragma once

#include <variant>

#include "hyperparameters/critic_settings.h"

namespace pilotage {

struct DqnSettings {
  static DqnSettings read(Section& section);

  bool doubled = true;
  bool dueling = true;
  Schedule epsilon;
};

struct SacSettings {
  static SacSettings read(Section& section);

  double entropyWeight = 0;
  bool learnsEntropyWeight = false;
  double targetEntropy = 0;  // for each control
  bool valueNetwork = false;
  int actorEvery = 1;
  CriticSettings critic;
};

struct PpoSettings {
  static PpoSettings read(Section& section, int64_t decaySteps);

  int rollout = 0;
  int epochs = 0;
  double clip = 0;
  double lambda = 0;
  Schedule entropyWeight;
  double deviation = 0;
  bool scalesRewards = true;
  int memory = 0;
  int sequence = 1;  // rounds that are learned from in one piece
};

struct DdpgSettings {
  static DdpgSettings read(Section& section, bool centralCritic);

  bool centralCritic = false;
  Schedule noise;
  bool twinCritics = false;
  int actorEvery = 1;
  double targetNoise = 0;
  CriticSettings critic;
};

using AlgorithmSettings = std::variant<DqnSettings, SacSettings, PpoSettings, DdpgSettings>;

}  // namespace pilotage
