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

  /// A claim holds if its lead is significant. It does not if a lead of more than a hundredth is ruled out: one
  /// point for a share, and otherwise 1% of the rival's score. Two settings at the ceiling or the floor are
  /// undecided.
  static Verdict judge(SeedScores own, SeedScores rival, const Measure& measure);
  /// Whether the median seed reaches the figure. Fewer than five seeds cannot bound a median, and their interval
  /// decides instead.
  static Verdict judge(SeedScores own, double figure, const Measure& measure);
  static Finding of(const Claim& claim, const RunRecords& runs);

  std::string verdictText() const;

  std::string claim;
  std::string ours;
  Verdict verdict = Verdict::Undecided;
};

}  // namespace pilotage
