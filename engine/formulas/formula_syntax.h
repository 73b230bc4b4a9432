#pragma once

#include <set>
#include <string>
#include <string_view>

namespace pilotage {

/// Why a text is not a formula, and what to write instead.
struct BadFormula {
  std::string message;
};

/// The formulas of one group, translated and joined by commas, must be shorter: it is muParser's limit.
constexpr size_t kFormulaCharacterLimit = 20'000;

struct TranslatedFormula {
  std::string expression;  ///< for muParser; the text itself wherever muParser reads that rightly
  std::set<std::string> signals;
};

/// Checks a formula, and rewrites what muParser would refuse or misread: `a < x < b`, `abs (x)`, `**`, `and`, `or`
/// and `not`. Throws BadFormula.
TranslatedFormula translateFormula(std::string_view text);

/// For formulas that are too long, alone or together.
std::string describeFormulaLimit();

}  // namespace pilotage
