#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mu {
class Parser;
}

namespace pilotage {

struct FormulaFunction {
  static constexpr int kOneOrMore = -1;

  std::string name;
  int arguments = 1;
  std::string usage;  ///< such as "clamp(x, low, high)"
  std::string help;   ///< empty where the name says it all
};

struct FormulaConstant {
  std::string name;
  double value = 0;
};

/// All that formulas may call. Each gives the same result for the same arguments.
const std::vector<FormulaFunction>& formulaFunctions();
/// Null if there is none of that name.
const FormulaFunction* findFormulaFunction(std::string_view name);

const std::vector<FormulaConstant>& formulaConstants();
bool isFormulaConstant(std::string_view name);

/// A division that muParser carries out as written. It turns `(n + 1) / 49` into a multiplication, which can fall
/// just short of a whole number.
constexpr std::string_view kExactDivision = "~";

/// Gives a parser the functions, constants and operators that it lacks, or has in a less exact form.
void defineFormulaLanguage(mu::Parser& parser);

}  // namespace pilotage
