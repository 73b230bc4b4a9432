#pragma once

#include <algorithm>
#include <vector>

#include "config/section.h"
#include "policy/matmul.h"
#include "policy/policy.h"

namespace pilotage {

/// A value that moves in a straight line over the first steps of a run, then stays.
struct Schedule {
  double at(int64_t step) const {
    return steps == 0
               ? start
               : start + (end - start) * std::min(1.0, static_cast<double>(step) / static_cast<double>(steps));
  }

  double start = 0;
  double end = 0;
  int64_t steps = 0;
};

enum class ReplayKind { Uniform, Recent, RecentDual, Prioritised };

struct RecentSettings {
  double decay = 1;
  bool ageInSteps = false;
  double exponent = 0;
  double limit = 1;
  int64_t poolSize = 1;
  double poolShare = 0;
  double tolerance = 0;
  bool admitsAgreeing = true;
  bool admitsEmergencies = false;
};

struct PrioritySettings {
  double exponent = 0;
  double correction = 0;
};

/// What the algorithms that learn from a replay have in common.
struct ReplaySettings {
  static ReplaySettings read(Section& section);

  int64_t capacity = 0;
  int nStep = 1;
  int64_t warmupSteps = 0;
  int holdSteps = 1;
  double stepsPerUpdate = 1;
  bool afterEpisodes = false;
  double targetRate = 0;
  bool mirror = false;
  ReplayKind kind = ReplayKind::Uniform;
  RecentSettings recent;
  PrioritySettings priority;
};

struct CuriositySettings {
  double strength = 0;  ///< 0: none
  int width = 0;
  int features = 0;
  int batch = 0;
  double learningRate = 0;
};

constexpr int kUsualDemonstrations = 20;
constexpr int kMostDemonstrations = 10'000;

struct TeacherSettings {
  std::string source;  ///< empty: none
  int episodes = 0;
  double share = 0;
};

/// What every algorithm has in common.
struct LearnerSettings {
  static LearnerSettings read(Section& training);

  /// The hidden layers, then a linear one of `outputs`.
  std::vector<LayerSpec> layers(int outputs) const;

  int worlds = 1;
  int batch = 1;
  double discount = 0;
  std::optional<double> rewardUnit;  ///< absent: measured
  bool headStarts = false;
  Schedule learningRate;
  int64_t averageSteps = 0;
  double maxGradientNorm = 0;
  std::vector<int> hidden;
  Activation activation = Activation::Relu;
  TeamControl team = TeamControl::Shared;
  Precision precision = Precision::Float32;
  ReplaySettings replay;
  CuriositySettings curiosity;
  TeacherSettings teacher;
};

constexpr Bounds kAnySteps{0, 1e12};

}  // namespace pilotage
