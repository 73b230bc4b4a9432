#pragma once

#include "compare/comparison.h"
#include "compare/sweep_plan.h"

namespace pilotage {

/// A paper's claim that one setting beats another, or that it reaches a figure.
struct Claim {
  std::string text;
  std::string measure;
  std::string setting;
  std::string rival;  ///< empty for a figure
  double figure = 0;
};

/// A paper's own comparison, and what it says of the outcome.
struct Reproduction {
  /// `preset` chooses the paper's settings over the default recipe.
  static Reproduction read(const Node& description, bool preset);

  SweepPlan plan;
  std::vector<Claim> claims;
};

enum class Verdict { Holding, NotHolding, Undecided };

struct Finding {
  static constexpr size_t kFewestSeeds = 3;

  /// A claim holds if the whole 95% interval of its lead is above zero. It does not if the interval rules out a
  /// lead of more than a hundredth: one point for a share, and otherwise 1% of the rival's score.
  static Verdict judge(SeedScores own, SeedScores rival, const Measure& measure);
  static Verdict judge(SeedScores own, double figure);
  static Finding of(const Claim& claim, const RunRecords& runs);

  std::string verdictText() const;

  std::string claim;
  std::string ours;
  Verdict verdict = Verdict::Undecided;
};

}  // namespace pilotage
