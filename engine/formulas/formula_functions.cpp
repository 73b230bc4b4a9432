#include "formulas/formula_functions.h"

#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/geometry.h"

namespace pilotage {
namespace {

double modulo(double value, double divisor) {
  const double rest = std::fmod(value, divisor);
  return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

double euclideanLength(const double* values, int count) {
  double length = 0;
  for (int i = 0; i < count; ++i) length = std::hypot(length, values[i]);
  return length;
}

}  // namespace

const std::vector<FormulaFunction>& formulaFunctions() {
  constexpr int kOneOrMore = FormulaFunction::kOneOrMore;
  static const std::vector<FormulaFunction> functions = [] {
    std::vector<FormulaFunction> all{
        {"min", kOneOrMore, "min(a, b, …)", ""},
        {"max", kOneOrMore, "max(a, b, …)", ""},
        {"sum", kOneOrMore, "sum(a, b, …)", ""},
        {"avg", kOneOrMore, "avg(a, b, …)", "The mean."},
        {"hypot", kOneOrMore, "hypot(a, b, …)", "The square root of the sum of squares."},
        {"clamp", 3, "clamp(x, low, high)", "`x`, kept between the two."},
        {"sign", 1, "sign(x)", "-1, 0 or 1."},
        {"round", 1, "round(x)", "The nearest whole number; halves go away from 0."},
        {"rint", 1, "rint(x)", "The nearest whole number; halves go up."},
        {"mod", 2, "mod(x, n)", "The remainder, with the sign of `n`: `mod(-1, 3)` is 2. Also `x % n`."},
        {"pow", 2, "pow(x, n)", "Also `x ^ n` and `x ** n`."},
        {"log", 1, "log(x)", "The natural logarithm, as is `ln`."},
        {"atan2", 2, "atan2(y, x)", "The angle of the point (x, y), within ±pi."}};
    for (const std::string name :
         {"abs", "floor", "ceil", "sqrt", "exp",  "ln",   "log2", "log10", "sin",   "cos",
          "tan", "asin",  "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh"})
      all.push_back({name, 1, name + "(x)", ""});
    return all;
  }();
  return functions;
}

const FormulaFunction* findFormulaFunction(std::string_view name) {
  const auto found = std::ranges::find(formulaFunctions(), name, &FormulaFunction::name);
  return found == formulaFunctions().end() ? nullptr : &*found;
}

const std::vector<FormulaConstant>& formulaConstants() {
  static const std::vector<FormulaConstant> constants{
      {"pi", kPi}, {"deg", kPi / 180}, {"true", 1},  {"false", 0},
      {"True", 1}, {"False", 0},       {"_pi", kPi}, {"_e", std::numbers::e}};
  return constants;
}

bool isFormulaConstant(std::string_view name) {
  return std::ranges::count(formulaConstants(), name, &FormulaConstant::name) > 0;
}

void defineFormulaLanguage(mu::Parser& parser) {
  using OfOne = double (*)(double);
  using OfTwo = double (*)(double, double);
  for (const auto& [name, value] : formulaConstants()) parser.DefineConst(name, value);
  for (const auto& [name, function] : std::initializer_list<std::pair<const char*, OfOne>>{{"floor", std::floor},
                                                                                           {"ceil", std::ceil},
                                                                                           {"round", std::round},
                                                                                           {"log2", std::log2},
                                                                                           {"asinh", std::asinh}})
    parser.DefineFun(name, function);
  parser.DefineFun("pow", OfTwo{std::pow});
  parser.DefineFun("mod", modulo);
  parser.DefineFun("hypot", euclideanLength);
  parser.DefineFun(
      "clamp", +[](double value, double low, double high) { return std::min(std::max(value, low), high); });
  parser.DefineInfixOprt(
      "!", +[](double value) { return value == 0 ? 1.0 : 0.0; });
  parser.DefineOprt("%", modulo, mu::prMUL_DIV);
  parser.DefineOprt(
      std::string(kExactDivision), +[](double a, double b) { return a / b; }, mu::prMUL_DIV);
}

}  // namespace pilotage
